/** The steps that can never work on one of Lowdefy's own blocks that holds no value and no other block. */
import { childOf, textOf } from '../../base/yaml/expand.js';
import type { Block } from './app-index.js';

const PRESSED = ['Button', 'Anchor'];
const READ = ['Title', 'Paragraph', 'Tag', 'Statistic'];
const SEEN = ['Divider', 'Icon', 'Img', 'Avatar', 'Progress'];

export const VALUE_STEPS = ['fill', 'select', 'clear', 'upload', 'expect.value'];

/** A click bubbles, and any event may open a file chooser. */
function hasEvents(block: Block | undefined, isOwn = true): boolean {
  if (!block) return false;
  const events = childOf(block.node, 'events');
  const names = events?.kind === 'map' ? [...events.entries.keys()] : [];
  return names.some((name) => isOwn || /^(_|onClick)/.test(name)) || hasEvents(block.parent, false);
}

/** `select` presses a button that bears the label. */
function mayBear(block: Block, label: string): boolean {
  const title = textOf(childOf(childOf(block.node, 'properties'), 'title'));
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  return title === undefined || letters(title).includes(letters(label));
}

/** The step that would work, when `step` never can. `label` is the option that a `select` names. */
export function stepInstead(block: Block, step: string, label = ''): string | undefined {
  const { type = '' } = block;
  if (![...PRESSED, ...READ, ...SEEN].includes(type)) return undefined;
  if (step === 'upload' && hasEvents(block)) return undefined;
  if (step === 'select' && PRESSED.includes(type) && mayBear(block, label)) return undefined;
  if (PRESSED.includes(type) && step !== 'expect.value') return 'click';
  return SEEN.includes(type) ? 'expect.visible' : 'expect.text';
}
