/** What an app's framework tells beyond the DOM. On a page that it did not make, it answers with nothing. */
import type { Remark } from '../protocol/messages.js';

/** Something that the framework says it is busy with. */
export interface Signal {
  label: string;
  isRequest?: boolean;
  /** When a deliberate pause ends, in epoch milliseconds by the page's clock. */
  waitingUntil?: number;
}

export interface Framework {
  /** A page that has one gives its own signals, so settling need not sit out every timer. */
  isPresent(): boolean;
  pageId(): string | undefined;
  state(): unknown;
  /** Why the framework keeps nothing at this path, when it has a reason. */
  explainMissingState(path: string): string | undefined;
  requestIds(): string[];
  /** What the latest action has set off and is not over. */
  signals(): Signal[];
  /** Called just before an action: whatever is running or has been called by now is not its doing. */
  markEarlierActivity(): void;
  /** Failed requests and actions, each told once. */
  takeProblems(): Remark[];
  /** Whether a GET of this address calls the app's server. */
  isServerCall(address: string): boolean;
  /** Whether a GET of this address brings a page or its code. */
  isPageLoad(address: string): boolean;
  /** Whether a stream from this address is a dev server's, which brings nothing unless the app is edited. */
  onlyTellsOfEdits(address: string): boolean;
}

export let framework: Framework;

export function useFramework(given: Framework): void {
  framework = given;
}
