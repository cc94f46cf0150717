import type { Source } from '../../base/yaml/source.js';
import { childrenOf } from './computed.js';

/** The node and all below it. */
export function* nodesIn(node: Source | undefined): Generator<Source> {
  if (!node) return;
  yield node;
  for (const child of childrenOf(node)) yield* nodesIn(child);
}

/** The arguments of each use of the operators whose names match, such as `/^_user\b/`. */
export function argumentsOf(node: Source | undefined, operator: RegExp): Source[] {
  return [...nodesIn(node)].flatMap((each) =>
    each.kind === 'map'
      ? [...each.entries].filter(([key]) => operator.test(key)).map(([, entry]) => entry.node)
      : [],
  );
}

export const USER = /^_+user\b/;
