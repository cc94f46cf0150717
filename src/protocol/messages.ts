/** What passes between the runner and the code in the page. */
import type { Finding } from '../base/errors.js';

import type { ConfigRef } from './config-ref.js';
import type { Target } from './target.js';

export const BRIDGE = '__lowdefyJourneys';
/** Where the page leaves the input of a `files` move. */
export const FILE_INPUT = '__lowdefyJourneysFileInput';
/** Starts a console line that carries a sighting's key. An answer can be lost with its document, and a console line cannot. */
export const SIGHTING_MARK = '__lowdefyJourneysSighting ';
/** Marks the answers of mocks. */
export const MOCK_HEADER = 'x-journey-mock';

/** What a settling gives as busy when the document is about to be replaced. */
export const LEAVING = 'a navigation away from the page';

export interface PageOptions {
  blockSelector: string;
  /** Nobody else uses the window, so a press that we did not aim is ours, gone astray. */
  unattended: boolean;
  /** Tell which blocks each move reaches. */
  coverage?: boolean;
}

/** Real input that the page asks the browser for. After a `decisive` one the action has happened. */
export type Move = { decisive?: boolean } & (
  | { kind: 'click'; x: number; y: number; count: number; modifier?: string; button?: 'right' }
  | { kind: 'hover'; x: number; y: number }
  /** Presses at the first point, moves along the others, and lets go at the last. */
  | { kind: 'drag'; path: Point[] }
  /** Presses, and keeps the button down until a `release`. */
  | { kind: 'hold'; x: number; y: number }
  | { kind: 'release' }
  | { kind: 'insert'; text: string }
  | { kind: 'type'; text: string }
  /** One character as a key, whatever the keyboard's layout. */
  | { kind: 'key'; text: string }
  | { kind: 'press'; key: string }
  /** Enter with no character, which confirms a widget and cannot submit its form. */
  | { kind: 'confirm' }
  | { kind: 'files'; paths: string[] }
  | { kind: 'none' }
);

/** What an app error comes from. `id` stays the same while the fault does. */
export interface ErrorSource {
  kind: 'request' | 'action' | 'operator' | 'block' | 'script';
  id: string;
}

/** Something that may become a warning, or explain a failure. */
export interface Remark {
  /**
   * `refusal` is the app saying no on purpose: a failed validation, a Throw, a 401 or a 403.
   * `expected-error` is an app error that a mock caused, or that a step has claimed.
   */
  kind:
    | 'app-error'
    | 'refusal'
    | 'expected-error'
    | 'ambiguous-target'
    | 'stale-request'
    | 'dialog'
    | 'unsettled'
    | 'doubtful'
    | 'user-unverified';
  message: string;
  /** An error that comes from an action before the last. */
  isLate?: boolean;
  /** What it is about in the app's config. The runner adds that place to the message. */
  about?: ConfigRef;
  source?: ErrorSource;
}

/** What a page tells beside its answer. */
export type Notice =
  | Remark
  /** Text that is meant for a password input, or is in one. */
  | { kind: 'password'; text: string }
  /** The uncaught error with this text comes from an action before the last. */
  | { kind: 'late-error'; text: string }
  /** A link has asked for this download. */
  | { kind: 'download-asked'; url: string }
  /** What a `Watch` waits for has happened. */
  | { kind: 'sighting'; key: string }
  /** The page is about to jump to its next long timer. Only told with `skipsTimers`. */
  | { kind: 'time-skipped'; byMs: number }
  /** Input landed in this block. Only told when `coverage` is on. */
  | { kind: 'reached'; pageId?: string; blockId: string };

export interface SettleLimits {
  /** How long a busy page is waited for, and how long while a request of the step is unanswered. */
  busyMs: number;
  requestMs: number;
  /** Wait for short timers even on a page whose framework gives signals of its own. */
  includeTimers?: boolean;
  /** A step that waits for nothing but long timers runs them early. That may change its verdict. */
  skipsTimers?: boolean;
}

/** Something that a later check is about, and that may come and go before it. */
export interface Watch {
  /**
   * `ever`: it was visible at some moment. `passing`: it came after the action began, and left by itself.
   * `outwaited`: as `passing`, but a spinner does not count.
   */
  kind: 'ever' | 'passing' | 'outwaited';
  target: Target;
  /** Without it, the target only has to be visible. */
  text?: { wanted: string; whole: boolean };
}

export interface Watching {
  /** Changes with each action. */
  round: number;
  watches: { key: string; watch: Watch; sighted: boolean }[];
}

/** What goes to the page beside a function. */
export interface BridgeRequest {
  argument: unknown;
  timeoutMs: number;
  limits: SettleLimits;
  watching?: Watching;
}

export type Outcome =
  | { status: 'done'; value?: unknown; busy?: string[] }
  | { status: 'move'; move: Move }
  | { status: 'failed'; finding: Finding }
  /** Nothing in the page can change. The work waits until `goOn` says whether the same holds outside it. */
  | { status: 'still' }
  /** The document that held the action is gone. `astray`: its press reached this one, and was stopped. */
  | { status: 'lost'; astray: boolean };

export type Reply = Outcome & { notices: Notice[] };

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface MailContent {
  subject: string;
  html?: string;
  text: string;
}
