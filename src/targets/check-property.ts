import { describePartDifference, firstPartDifference } from '../base/values/part-match.js';
import { explainMissingPath, readPath } from '../base/values/path.js';
import { toPlain } from '../base/values/plain.js';
import { framework } from '../page/framework.js';
import { foundInstead, Miss } from '../page/miss.js';
import { wrappersOf } from './block-ids.js';
import { blockModel } from './block-model.js';
import { findBlock, noSuchBlock } from './blocks.js';

export function confirmProperty(blockId: string, path: string, wanted: unknown): true | Miss {
  if (!framework.isPresent())
    return new Miss(() => `${location.href} is not a Lowdefy page, so its blocks have no properties`);
  const block = blockModel.block(blockId);
  // An invisible block keeps the properties that it had when it was last shown.
  if (!block || block.isInvisible || blockModel.showsSkeleton(blockId)) {
    const why = findBlock(blockId);
    return why instanceof Miss ? why : new Miss(() => noSuchBlock(blockId));
  }
  if (wrappersOf(blockId).length === 0 && blockModel.hasCrashed(blockId))
    return new Miss(() => 'the block has crashed');
  const value = toPlain(readPath(block.properties, path));
  if (value === undefined) {
    const near = explainMissingPath(block.properties, path)?.replace(/^The state/, 'It');
    return new Miss(() => ({ seen: 'it has no such property', hints: near ? [near] : [] }));
  }
  const difference = firstPartDifference(wanted, value);
  return (
    !difference ||
    foundInstead(value, () => (difference.path.length > 0 ? [describePartDifference(difference)] : []))
  );
}
