/** The pages, blocks, requests and endpoints that a journey names and the app does not have, and steps that do not fit their block. */

import type { Problem } from '../base/schema/problem.js';
import { suggest } from '../base/text/nearest.js';
import { listOf, quote } from '../base/text/wording.js';
import { describePosition, type Position } from '../base/yaml/source.js';
import { idFits, isOnDefault404 } from '../lowdefy/blocks.js';
import { type AppIndex, gapHiding, type Page } from '../lowdefy/config/app-index.js';
import { stepInstead, VALUE_STEPS } from '../lowdefy/config/block-types.js';
import { isBuiltInPath, plainPageId } from '../lowdefy/routes.js';
import type { Step } from '../steps/index.js';
import { inferStepPages } from './infer-step-page.js';
import { type Mention, mentionsIn } from './mentions.js';
import { inlineJourneySchema, type Journey } from './schema.js';
import { asWritten } from './unique.js';

/** An `error` is certain. `unknown` is an id that may be one of those which the app computes. */
export interface Remark extends Problem {
  level: 'error' | 'advice' | 'unknown';
}

type Judgement = Omit<Remark, 'path'> | undefined;

const cannotTell = (what: string, gap: Position): Judgement => ({
  level: 'unknown',
  message: `${what} cannot be checked: the app's config is computed at ${describePosition(gap)}.`,
});

function judgePage(index: AppIndex, pageId: string, expects404: boolean): Judgement {
  const id = plainPageId(pageId);
  if (index.pages.has(id) || isBuiltInPath(id)) return undefined;
  const gap = gapHiding(index, 'page', id);
  if (gap) return cannotTell(`Page ${quote(id)}`, gap);
  return {
    level: expects404 ? 'advice' : 'error',
    message: `The app has no page ${quote(id)}.${suggest(id, index.pages.keys(), 'Its pages')}`,
  };
}

function judgeEndpoint(index: AppIndex, id: string): Judgement {
  if (index.endpoints.has(id)) return undefined;
  const gap = gapHiding(index, 'endpoint', id);
  if (gap) return cannotTell(`Endpoint ${quote(id)}`, gap);
  return {
    level: 'error',
    message: `The app has no endpoint ${quote(id)}.${suggest(id, index.endpoints.keys(), 'Its endpoints')}`,
  };
}

/** Only when every block that the id can mean is of a type on which the step never works. */
function judgeFit(index: AppIndex, { name, path }: Mention, step: Step, page: Page | undefined): Judgement {
  const keys = path.slice(2, path.at(-1) === 'blockId' ? -1 : undefined);
  const stepName = keys.join('.');
  const pages = page ? [page] : [...index.pages.values()];
  if (!VALUE_STEPS.includes(stepName) || pages.some(({ gap }) => gap) || (!page && index.gap))
    return undefined;
  const label = 'select' in step && typeof step.select.value === 'string' ? asWritten(step.select.value) : '';
  const blocks = pages.flatMap((each) => each.blocks).filter(({ id }) => idFits(id, name));
  const others = blocks.map((block) => stepInstead(block, stepName, label));
  const [block] = blocks;
  if (!block || others.includes(undefined)) return undefined;
  return {
    level: 'error',
    message: `"${stepName}" can never work on block ${quote(name)}, whose type is ${block.type} (${describePosition(block.at)}). Use "${others[0]}", or name an input block.`,
  };
}

function judgeItem(
  index: AppIndex,
  { kind, name }: Mention,
  page: Page | undefined,
  start: Page | undefined,
): Judgement {
  const idsOf = (each: Page): string[] =>
    (kind === 'block' ? each.blocks : each.requests).map(({ id }) => id);
  const has = (each: Page): boolean =>
    (kind === 'block' ? each.blocks : each.requests).some(({ id }) => idFits(id, name));
  if (page ? has(page) : start && has(start)) return undefined;
  const all = [...index.pages.values()];
  if (!page && all.some(has)) return undefined;
  if (!page && isOnDefault404(index.pages, name)) return undefined;
  const gap = page ? page.gap : (start?.gap ?? index.gap ?? all.find((each) => each.gap)?.gap);
  if (gap) return cannotTell(`The ${kind} ${quote(name)}`, gap);
  const numbers: string[] = name.match(/\d+/g) ?? [];
  const asNamed = (id: string): string => numbers.reduce((text, number) => text.replace('$', number), id);
  const near = suggest(name, (page ? [page] : all).flatMap(idsOf).map(asNamed));
  const elsewhere = all.filter(has).map(({ id }) => id);
  const place = page ? `on page ${quote(page.id)}` : 'on any page';
  return {
    level: 'error',
    message: `No ${kind} ${quote(name)} ${place}.${elsewhere.length > 0 ? ` It is on: ${listOf(elsewhere)}.` : near}`,
  };
}

function expectsNotFound(step: Step): boolean {
  return (
    'expect' in step &&
    ('url' in step.expect || 'title' in step.expect) &&
    /\b404\b|not found/i.test(JSON.stringify(step.expect))
  );
}

export function checkIds(index: AppIndex, journey: Journey): Remark[] {
  const pages = inferStepPages(index, journey);
  const start = index.pages.get(plainPageId(journey.pageId ?? ''));
  return mentionsIn(inlineJourneySchema, journey).flatMap((mention) => {
    const { kind, name, path } = mention;
    if (asWritten(name) !== name || !['page', 'block', 'request', 'endpoint'].includes(kind)) return [];
    // A mock or a count may be about a page that is shown before or after it.
    const isOfThisPage = path[0] === 'steps' && (kind === 'block' || path[2] === 'wait');
    const page = isOfThisPage ? pages[Number(path[1])] : undefined;
    const judge = (): Judgement => {
      if (kind === 'page') return judgePage(index, name, journey.steps.some(expectsNotFound));
      if (kind === 'endpoint') return judgeEndpoint(index, name);
      const step = isOfThisPage ? journey.steps[Number(path[1])] : undefined;
      return judgeItem(index, mention, page, start) ?? (step && judgeFit(index, mention, step, page));
    };
    const judgement = judge();
    return judgement ? { ...judgement, path } : [];
  });
}
