/** What the recorder in a page tells Node. Each message is answered with the lines that the bar shows. */

import type { Scene, SceneText } from './scene.js';
import type { Aim } from './survey.js';
import type { Target } from './target.js';

/** The global that takes a message as JSON. */
export const TELL_RECORDING = '__lowdefyJourneysTell';
/** The event on `window` with which Node asks for a last scene. */
export const LOOK_NOW = 'lowdefy-journeys-look';

export type ClickAim = Aim & {
  count?: number;
  button?: 'right';
  dialog?: 'accept' | 'dismiss' | { answer: string };
};

/** One thing that the person meant to do. */
export type Intent = {
  /** What a person calls its control. */
  label?: string;
  /** It only counts if it changed something. */
  isDoubtful?: boolean;
  /** Or it is on something that is made to be clicked, whose change may be only of colour. */
  looksMeant?: boolean;
} /** `ticks`: what its box holds afterwards. */ & (
  | { kind: 'click'; aim: ClickAim; byPlace?: Aim; ticks?: boolean }
  | { kind: 'open' | 'clear'; aim: Target }
  /** `opensItself`: the step opens the editor, as the intent before it did. */
  | { kind: 'fill'; aim: Target; value: string; isPassword?: boolean; opensItself?: boolean }
  | { kind: 'select'; aim: Target; value: string }
  | { kind: 'press'; key: string }
  | { kind: 'drag'; aim: Target; to: Target }
  | { kind: 'upload'; aim: Target; files: { name: string; base64: string }[] }
  | { kind: 'back' | 'reload' }
  | { kind: 'goto'; url: string }
);

/** What the person pointed at, to have it checked. */
export type Pointed =
  | { kind: 'text'; seen: SceneText }
  | { kind: 'value'; aim: Target; equals: string | string[] | boolean }
  | { kind: 'visible' | 'disabled'; aim: Target };

export type RecorderMessage =
  /** `user` is null when nobody is signed in, and undefined when the page does not say. */
  | { type: 'scene'; scene: Scene; user?: unknown }
  /** A gesture is a press, a key, or all that goes into one input. `at` is in epoch milliseconds. */
  | { type: 'began'; gesture: string; at: number }
  /** In place of what the gesture was taken for until now. */
  | { type: 'did'; gesture: string; intents: Intent[] }
  /** What password fields hold that the person may not have typed. */
  | { type: 'passwords'; values: string[] }
  | { type: 'pointed'; at: Pointed }
  /** The next document needs no step of its own. */
  | { type: 'leaving' }
  /** What the person did, unless the last document was `leaving`. With no `intent`, they typed an address. */
  | { type: 'arrived'; intent?: Intent }
  | { type: 'undo' | 'finish' };

export interface BarLine {
  text: string;
  isCheck: boolean;
}
