/** Operators that fail in a block's config, and blocks that crashed. Lowdefy shows neither, and throws nothing. */

import { clip, messageOf, sentence } from '../../base/text/wording.js';
import { readPath } from '../../base/values/path.js';
import { isRecord } from '../../base/values/plain.js';
import { byId, childrenOf, pageBody } from '../../page/dom.js';
import { type Fiber, fibersBelow } from '../../page/react.js';

import type { Fault } from '../../protocol/lowdefy/evidence.js';

import { pathToOperator } from './engine.js';
import { blocksOf, type LowdefyBlock, type LowdefyContext, lowdefy, shownContext } from './page-object.js';

/** Each evaluation that a block keeps, with the key of the config that it is of. */
const EVALUATIONS = Object.entries({
  visibleEval: 'visible',
  propertiesEval: 'properties',
  requiredEval: 'required',
  validationEval: 'validate',
  styleEval: 'style',
  classEval: 'class',
  layoutEval: 'layout',
  loadingEval: 'loading',
  skeletonEval: 'skeleton',
  areasLayoutEval: 'areas',
  slotsLayoutEval: 'slots',
});

type EvaluatedBlock = LowdefyBlock & Record<string, unknown>;

/** The first error of each key. Those after it mostly come of the null that it left. */
function errorsOf(block: EvaluatedBlock): [key: string, error: unknown][] {
  const errors: [string, unknown][] = [];
  for (const [name, key] of EVALUATIONS) {
    const found = (block[name] as { errors?: unknown[] } | undefined)?.errors;
    if (found?.length) errors.push([key, found.flat()[0]]);
  }
  const [listed] = (block.eval as { parseErrors?: unknown[] | null } | undefined)?.parseErrors ?? [];
  return errors.length === 0 && listed ? [['config', listed]] : errors;
}

/** The engine keeps the last errors of a block that it no longer evaluates: a hidden one, or one of a row that is gone. */
function isCurrent(context: LowdefyContext, blockId: string, block: EvaluatedBlock, key: string): boolean {
  const row = block.blockIdPattern !== blockId && /^.*\.\d+(?=\.|$)/.exec(blockId)?.[0];
  if (row && readPath(context.state, row) === undefined) return false;
  return block.eval?.visible !== false || (key === 'visible' && byId(`vs-${blockId}`) !== null);
}

/** One for all the rows of a list. `isNew` is asked with a key that stays the same while the error does. */
export function operatorFaults(isNew: (key: string) => boolean = () => true): Fault[] {
  const context = shownContext();
  if (!context) return [];
  const pageId = lowdefy()?.pageId;
  const faults = new Map<string, Fault>();
  for (const [blockId, block] of Object.entries(blocksOf(context) as Record<string, EvaluatedBlock>)) {
    for (const [key, error] of errorsOf(block)) {
      if (!isCurrent(context, blockId, block, key)) continue;
      const reason = messageOf(error).replace(/^Operator Error: /, '');
      const identity = `${pageId} ${block.blockIdPattern ?? blockId} ${key} ${reason.split(/Received|\n| at /)[0]}`;
      if (faults.has(identity) || !isNew(identity)) continue;
      const { arrayIndices } = (block.Events ?? {}) as { arrayIndices?: number[] };
      const written = block[`${key}Layout`] ?? block[key];
      const path = pathToOperator(context, written, error, { location: blockId, arrayIndices });
      const operator = path.at(-1) ?? (isRecord(error) && error.typeName) ?? '';
      faults.set(identity, {
        message: sentence(
          `${operator ? `Operator ${operator}` : 'An operator'} failed in the ${key} of block "${blockId}": ${clip(reason.replace(/\s+/g, ' '), 200)}`,
        ),
        about: { pageId, blockId, path: [key, ...path] },
      });
    }
  }
  return [...faults.values()];
}

interface Component extends Fiber {
  sibling: Component | null;
  memoizedState: { hasError?: boolean; error?: unknown } | null;
}

/** Each block is inside an error boundary of its own, which stays tripped. */
export function crashes(): Fault[] {
  const body = pageBody();
  const waiting = (body ? childrenOf(body) : []).flatMap((root) => fibersBelow(root).next().value ?? []);
  const faults: Fault[] = [];
  for (let fiber: Component | undefined = waiting.pop(); fiber; fiber = waiting.pop()) {
    if (fiber.sibling) waiting.push(fiber.sibling);
    if (fiber.child) waiting.push(fiber.child);
    const block = fiber.memoizedState?.hasError && fiber.return?.memoizedProps?.block;
    if (!isRecord(block)) continue;
    // A production build of React gives a link, and then advice.
    const [reason = ''] = messageOf(fiber.memoizedState?.error ?? 'it threw an error').split(
      ' for the full message',
    );
    faults.push({
      message: sentence(
        `Block "${block.blockId}" (${block.type}) crashed, so it is not shown: ${clip(reason, 200)}`,
      ),
      about: { pageId: lowdefy()?.pageId, blockId: String(block.blockId) },
    });
  }
  return faults;
}
