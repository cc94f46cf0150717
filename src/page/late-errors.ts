/** The runner hears of uncaught errors from the browser. Only the page knows which action each comes from. */

import { firstLine, messageOf } from '../base/text/wording.js';
import type { Notice } from '../protocol/messages.js';
import { isOfEarlierAction, lastEnteredAction } from './causes.js';
import { listenToWindow } from './window-listeners.js';

const late: Notice[] = [];

export function watchLateErrors(): void {
  const note = (error: unknown): void => {
    if (isOfEarlierAction(lastEnteredAction()) && late.length < 100)
      late.push({ kind: 'late-error', text: firstLine(messageOf(error)) });
  };
  listenToWindow('error', (event) => note(event.error ?? event.message));
  listenToWindow('unhandledrejection', (event) => note(event.reason));
}

export const takeLateErrors = (): Notice[] => late.splice(0);
