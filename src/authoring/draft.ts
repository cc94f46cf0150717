import type { Change } from '../changes/change.js';
import type { Journey } from '../journey/schema.js';
import type { Aim } from '../protocol/survey.js';
import type { RunSetup } from '../runner/environment.js';
import type { Step } from '../steps/index.js';

/** An action, with the expectations that pin what it did. */
export interface PinnedStep {
  step: Step;
  pins: Change[];
  /** What a person calls its control. */
  label?: string;
  /** The same action by its row's place, for when the row's text is another in the next run. */
  fallback?: Step;
  /** Set when the person then left the field: those of its pins that only came after that. */
  pinsOnceLeft?: Change[];
}

/** A journey as one run showed it. */
export interface Draft {
  setup: RunSetup;
  /** What pins the first page. */
  opening: Change[];
  steps: PinnedStep[];
}

export const LEAVE_FIELD: Step = { press: 'Tab' };

/** The label of a control that takes something away. */
export const REMOVES =
  /\b(delete|remove|destroy|discard|archive|trash|settle|revoke|deactivate|clear all)\b/i;

/** For a draft that no replay has tried: what came once a field was left gets the key that leaves it. */
export function withFieldsLeft(draft: Draft): Draft {
  const steps = draft.steps.flatMap(({ pinsOnceLeft: late = [], ...pinned }) =>
    late.length > 0
      ? [
          { ...pinned, pins: pinned.pins.filter((pin) => !late.includes(pin)) },
          { step: LEAVE_FIELD, pins: late },
        ]
      : pinned,
  );
  return { ...draft, steps };
}

export function journeyOf({ setup, opening, steps }: Draft, name: string): Journey {
  return { name, ...setup, steps: [...opening, ...steps.flatMap(({ step, pins }) => [step, ...pins])] };
}

/** A block's id alone, where that says it all. */
export function shortest<T extends Aim>(aim: T): T | string {
  return aim.blockId !== undefined && Object.keys(aim).length === 1 ? aim.blockId : aim;
}
