/** Lowdefy's blocks, and the marks that they leave in the DOM. */

import { containsText, normalise } from '../../base/text/matching.js';
import { isRecord } from '../../base/values/plain.js';
import { byId, closest, matching, queryAll, queryFirst } from '../../page/dom.js';
import { fibersAbove, findProp } from '../../page/react.js';
import { renderedText } from '../../page/rendered-text.js';
import { closestWith, hasTrait } from '../../page/traits.js';
import { showsSomething } from '../../page/visibility.js';
import { enclosingBlockId } from '../../targets/block-ids.js';
import type { BlockFacts, BlockModel } from '../../targets/block-model.js';
import { crashes } from './faults.js';
import {
  blocksOf,
  definesBlock,
  holdsBlock,
  type LowdefyBlock,
  lowdefyBlock,
  shownContext,
} from './page-object.js';

const DIALOG_TYPES = ['Modal', 'Drawer', 'ConfirmModal'];

function kindOf({ type = '', meta }: LowdefyBlock): BlockFacts['kind'] {
  if (DIALOG_TYPES.includes(type)) return 'dialog';
  if (type === 'Descriptions') return 'details';
  return (['input', 'list'] as const).find((category) => category === meta?.category);
}

/** Titles and labels may hold HTML. */
function wordsIn(html: unknown): string {
  if (typeof html === 'object' || html === undefined) return '';
  return normalise(new DOMParser().parseFromString(String(html), 'text/html').body.textContent ?? '');
}

function factsOf(block: LowdefyBlock): BlockFacts {
  const { visible, required, properties, validation } = block.eval ?? {};
  const { title, options } = properties ?? {};
  return {
    type: block.type,
    kind: kindOf(block),
    isInvisible: visible === false,
    value: block.value,
    required: Boolean(required),
    error: validation?.status === 'error' ? String(validation.errors?.[0] ?? '') : undefined,
    breaksRule: Boolean(validation?.errors?.length),
    properties,
    handles: (event) => Object.hasOwn(block.Events?.events ?? {}, event),
    title: () => wordsIn(title),
    placeholder: () => wordsIn(properties?.placeholder),
    optionLabels: () =>
      Array.isArray(options)
        ? options.map((option) => wordsIn(isRecord(option) ? (option.label ?? option.value) : option))
        : undefined,
  };
}

/** Selectors for what a block leaves in the dialog that it renders elsewhere in the page. */
function portalMarks(blockId: string): string {
  const portalClass = `ldf-portal-${blockId.replace(/[^A-Za-z0-9_-]/g, '_')}`;
  const id = CSS.escape(blockId);
  return `[id="ar-${id}-content"], [id="ar-${id}-footer"], .${portalClass}`;
}

function dialogWithMark(blockId: string, inside?: Element): Element | null {
  const mark = queryFirst(portalMarks(blockId), inside);
  return mark && closestWith(mark, 'dialog');
}

const isSwitchedOff = (blockId: string): boolean => byId(`vs-${blockId}`) !== null;

export const SKELETON = '[id^="s-bl-"]';

/** A skeleton's markup does not name its block. The component around it does. */
function showsSkeleton(blockId: string): boolean {
  if (lowdefyBlock(blockId)?.eval?.visible === false) return false;
  const isBlock = (value: unknown): value is LowdefyBlock =>
    isRecord(value) && typeof value.blockId === 'string';
  return queryAll(SKELETON).some((skeleton) => {
    const block = findProp(fibersAbove(skeleton), 'block', isBlock);
    return (
      block !== undefined &&
      (block.blockId === blockId || holdsBlock(block, blockId)) &&
      showsSomething(skeleton)
    );
  });
}

/** Each item's areas have ids of the form `ar-<list>-<item>-<area>`. */
function itemsOf(blockId: string, roots: Element[]): Element[][] | undefined {
  const start = `ar-${blockId}-`;
  const items = new Map<string, Element[]>();
  for (const area of matching(roots, `[id^="${CSS.escape(start)}"]`)) {
    const item = area.id.slice(start.length).replace(/-[^-]*$/, '');
    if (enclosingBlockId(area) === blockId) items.set(item, [...(items.get(item) ?? []), area]);
  }
  return items.size > 0 ? [...items.values()] : undefined;
}

const markedControls: BlockModel['markedControls'] = (blockId) => {
  const marked = queryAll('[data-lf-block][data-lf-control]');
  if (marked.length === 0) return undefined;
  return marked
    .filter((element) => element.getAttribute('data-lf-block') === blockId)
    .map((element) => ({
      element,
      key: element.getAttribute('data-lf-control') ?? '',
      rowKey: element.getAttribute('data-lf-row-key') ?? undefined,
    }));
};

export const lowdefyBlocks: BlockModel = {
  blockIds: () => Object.keys(blocksOf(shownContext())),
  block(blockId) {
    const block = lowdefyBlock(blockId);
    return block && factsOf(block);
  },
  defines: (blockId) => definesBlock(blockId) || isSwitchedOff(blockId),
  isSwitchedOff,
  showsSkeleton,
  hasCrashed: (blockId) => crashes().some(({ about }) => about?.blockId === blockId),
  itemsOf,
  markedControls,
  hasDialog: (blockId) => dialogWithMark(blockId) !== null,
  marksDialog: (blockId, dialog, holdsWrapper) =>
    closest(dialog, portalMarks(blockId))?.matches('[class*="ldf-portal-"]') ||
    (!holdsWrapper && dialogWithMark(blockId, dialog) === dialog),
  blockNamedBy({ id }) {
    const blockId = /^(.+)_confirm_modal$/.exec(String(id))?.[1];
    return blockId !== undefined && lowdefyBlock(blockId)?.type === 'ConfirmModal' ? blockId : undefined;
  },
  onlySourceOf(dialog) {
    if (!hasTrait(dialog, 'detachedDialog')) return undefined;
    const { source } = renderedText(dialog);
    const [fitting, second] = Object.entries(blocksOf(shownContext())).filter(([, block]) => {
      const title = block.eval?.properties?.title;
      return (
        block.type === 'ConfirmModal' &&
        (typeof title !== 'string' || containsText(source, title.replace(/<[^>]*>/g, '')))
      );
    });
    return second ? undefined : fitting?.[0];
  },
};
