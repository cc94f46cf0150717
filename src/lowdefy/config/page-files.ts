/** Which pages each file of the config goes into. */

import { groupBy } from '../../base/values/group-by.js';
import { childOf, textOf } from '../../base/yaml/expand.js';
import { describePosition } from '../../base/yaml/source.js';
import type { AppIndex, Page } from './app-index.js';
import { ANY_FILE } from './config-files.js';
import type { RefSpan } from './read-config.js';

/** Leaves out a `_ref` that another of the same list passes through, as a page's file does to its template. */
const outermost = (refs: RefSpan[]): RefSpan[] =>
  refs.filter((ref, at) => !refs.slice(at + 1).some(({ from, to }) => from <= ref.from && to >= ref.to));

/**
 * The files that go into pages and into nothing else, each with those pages' ids.
 * Any other file may change the whole app, as one that the menus or an endpoint use.
 */
export function pagesByFile({ root, pages, reads, refs }: AppIndex): Map<string, Set<string>> {
  const refsAt = groupBy(refs, ({ id }) => describePosition(id.at));
  const owners = reads.map((): string[] => []);
  for (const [place, written] of groupBy(pages.values(), ({ at }) => describePosition(at))) {
    const isOf = (page: Page, ref: RefSpan): boolean => `/${page.id}`.endsWith(`/${textOf(ref.id)}`);
    for (const page of written) {
      const own = outermost((refsAt.get(place) ?? []).filter((ref) => isOf(page, ref)));
      // With more, the page's file is also taken somewhere that is no page.
      if (own.length > written.filter((other) => own.some((ref) => isOf(other, ref))).length) continue;
      for (const { from, to } of own) for (const ids of owners.slice(from, to)) ids.push(page.id);
    }
  }
  const byFile = new Map<string, Set<string>>();
  for (const [at, path] of reads.entries()) {
    const ids = byFile.get(path) ?? new Set();
    for (const id of owners[at] ?? []) ids.add(id);
    byFile.set(path, ids);
  }
  for (const [at, path] of reads.entries()) if (owners[at]?.length === 0) byFile.delete(path);
  const opaque = byFile.get(ANY_FILE);
  // A resolver may answer any `_ref` differently.
  if ((!opaque && reads.includes(ANY_FILE)) || childOf(childOf(root, 'cli'), 'refResolver')) return new Map();
  byFile.delete(ANY_FILE);
  for (const ids of byFile.values()) for (const id of opaque ?? []) ids.add(id);
  return byFile;
}
