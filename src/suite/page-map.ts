/** The app's pages, each with the journeys that reach it. */

import { describePosition } from '../base/yaml/source.js';
import { type AppIndex, pageAt } from '../lowdefy/config/app-index.js';
import { isControl } from '../lowdefy/config/behaviour.js';
import { homePageIdOf } from '../lowdefy/pages-reached.js';
import { pageIdAt } from '../lowdefy/routes.js';
import type { Outcome } from './outcome.js';
import type { Coverage, PageReach } from './report-types.js';

function pagesShown(outcome: Outcome, index: AppIndex | undefined): string[] {
  if (!('result' in outcome) || !outcome.result.app) return [];
  const appUrl = outcome.result.app.url;
  return (outcome.film?.frames ?? []).flatMap(({ url }) => {
    const id = url.startsWith(new URL(appUrl).origin) ? pageIdAt(appUrl, url) : undefined;
    if (!index) return id === '' ? '/' : (id ?? []);
    return (id === '' ? homePageIdOf(index) : pageAt(index, appUrl, url)?.id) ?? [];
  });
}

/** From the films of a run. With no config, the only pages that are known are those that were shown. */
export function mapPages(outcomes: Outcome[], index: AppIndex | undefined, coverage?: Coverage): PageReach[] {
  const journeysOf = new Map([...(index?.pages.keys() ?? [])].map((id) => [id, new Set<string>()]));
  for (const outcome of outcomes)
    for (const id of pagesShown(outcome, index))
      journeysOf.set(id, (journeysOf.get(id) ?? new Set()).add(outcome.name));
  const missed = new Set(coverage?.controls.missed.map(({ location, id }) => `${location} ${id}`));
  return Array.from(journeysOf, ([id, names]) => {
    const all = coverage && index?.pages.get(id)?.blocks.slice(1).filter(isControl);
    const reached = all?.filter((block) => !missed.has(`${describePosition(block.at)} ${block.id}`));
    return {
      id,
      journeys: [...names],
      controls: all && reached && { reached: reached.length, total: all.length },
    };
  });
}
