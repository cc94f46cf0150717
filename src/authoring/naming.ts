/** A name for a draft, from what its steps do. */

import { isRecord } from '../base/values/plain.js';
import type { Change } from '../changes/change.js';
import { asWritten } from '../journey/unique.js';
import type { Draft, PinnedStep } from './draft.js';

const MOST_LABELS = 3;
const LONGEST_TEXT = 40;

const brief = (text: unknown): string =>
  asWritten(String(text))
    .slice(0, LONGEST_TEXT)
    .replace(/[.:\s]+$/, '');

function pageIn(address: string): string {
  return /^(?:\/\/\[\^\/\]\+)?\/([^?$[\\]*)/.exec(address)?.[1]?.replace(/\/$/, '') || 'the home page';
}

/** What a check says that its step does. */
function outcomeOf({ expect }: Change): string | undefined {
  if ('calls' in expect) return `sends ${expect.calls.request ?? expect.calls.endpoint ?? expect.calls.url}`;
  if ('url' in expect) return `leads to ${pageIn(String(Object.values(expect.url)[0]))}`;
  if ('download' in expect) return 'saves a file';
  if ('text' in expect) return `shows "${brief(expect.text.contains ?? expect.text.equals)}"`;
  if (!('visible' in expect)) return undefined;
  const { visible } = expect;
  return isRecord(visible) ? `shows "${brief(visible.text ?? visible.containing)}"` : `shows ${visible}`;
}

function listed(labels: string[]): string {
  const all = [...new Set(labels)];
  const shown =
    all.length > MOST_LABELS
      ? [...all.slice(0, MOST_LABELS - 1), `${all.length - MOST_LABELS + 1} more`]
      : all;
  return [shown.slice(0, -1).join(', '), shown.at(-1)].filter(Boolean).join(' and ');
}

const sends = ({ expect }: Change): boolean => 'calls' in expect && expect.calls.payload !== undefined;
const isPress = ({ step }: PinnedStep): boolean => 'click' in step || 'press' in step;

export function nameOf({ setup, opening, steps }: Draft): string {
  const page = setup.pageId?.replace(/^\//, '') || 'home';
  const labelled = steps.filter(({ label }) => label);
  const presses = labelled.filter((pinned) => isPress(pinned) && pinned.pins.some(outcomeOf));
  const main =
    presses.findLast(({ pins }) => 'calls' in (pins[0] as Change).expect) ??
    presses.find(({ pins }) => pins.some(sends)) ??
    presses.find(({ pins }) => 'url' in (pins[0] as Change).expect) ??
    presses.at(-1);
  const outcome = main?.pins.map(outcomeOf).find(Boolean);
  if (main && outcome) return `${page}: ${brief(main.label)} ${outcome}`;
  if (labelled.length > 0) return `${page}: using ${listed(labelled.map(({ label }) => brief(label)))}`;
  return `${page} ${opening.map(outcomeOf).find(Boolean) ?? 'opens'}`;
}

/** The first of the names that is not taken, or else the first with a number. */
export function freeName(names: string[], taken: Set<string>): string {
  const numbered = Array.from({ length: taken.size + 1 }, (_, index) => `${names[0]} (${index + 2})`);
  return [...names, ...numbered].find((name) => !taken.has(name)) as string;
}
