import { splitPath } from '../../base/values/path.js';
import { childOf } from '../../base/yaml/expand.js';
import type { Source } from '../../base/yaml/source.js';
import { isUnknown, unknown } from './computed.js';

/** The value at a dotted key. Inside what is unknown, all is. */
export function readKey(node: Source | undefined, key: string): Source | undefined {
  const into = (parent: Source | undefined, part: string): Source | undefined =>
    parent && isUnknown(parent) ? unknown(parent.at) : childOf(parent, part);
  return childOf(node, key) ?? splitPath(key).reduce(into, node);
}
