/** The mutations of an app's pages, and where each is written. */
import { isRecord } from '../../base/values/plain.js';
import { follow, type Position, toValue } from '../../base/yaml/source.js';
import { mutationsOf } from '../../protocol/lowdefy/mutations.js';
import type { ConfigMutation } from '../../protocol/mutation.js';
import { findItem } from '../causes/places.js';
import type { AppIndex, Page } from '../config/app-index.js';

/** `config` is as the browser got it. */
export const mutationsOfServed = (config: unknown): ConfigMutation[] =>
  isRecord(config) ? mutationsOf(config).map(({ apply: _, ...mutation }) => mutation) : [];

/** For a page that no journey opens. */
export const mutationsOfWritten = ({ node }: Page): ConfigMutation[] => mutationsOfServed(toValue(node));

/** For a part that the build computes, it is the place of the page. */
export function locateMutation(
  index: AppIndex | undefined,
  { ref, twin }: ConfigMutation,
): Position | undefined {
  const page = index?.pages.get(ref.pageId);
  const item = findItem(index, ref, twin);
  if (!item) return page?.at;
  const entry = follow(item.node, ref.path ?? []);
  return entry.node === item.node ? item.at : entry.keyAt;
}
