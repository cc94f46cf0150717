/** Tells the browser's own buttons and address bar from what the app does. */

import type { Intent } from '../protocol/recording.js';
import { Gesture, look, tell } from './channel.js';
import { InputInPlay } from './input-in-play.js';

/** An entry of another origin has no index. */
const moveInHistory = (from: number | undefined, to: number | undefined, url: string): Intent =>
  from === undefined || from < 0 || to === from - 1 ? { kind: 'back' } : { kind: 'goto', url };

function tellArrival(how: string | undefined): void {
  const { activation, currentEntry } = window.navigation;
  const intent: Intent | undefined =
    how === 'back_forward'
      ? moveInHistory(activation?.from?.index, currentEntry?.index, location.href)
      : how === 'reload'
        ? { kind: 'reload' }
        : undefined;
  tell({ type: 'arrived', intent });
}

export function watchNavigation(): void {
  const { navigation } = window;
  // The browser does not send this for its reload button, or for an address that is typed.
  navigation.addEventListener(
    'navigate',
    ({ navigationType, userInitiated, destination, downloadRequest }) => {
      const isByButton = navigationType === 'traverse' && userInitiated;
      if (isByButton && destination.sameDocument) {
        InputInPlay.end();
        new Gesture().is([moveInHistory(navigation.currentEntry?.index, destination.index, destination.url)]);
      }
      // What this document says as the button takes it away may be lost, so that is left to the next.
      if (!isByButton && !destination.sameDocument && downloadRequest === null) tell({ type: 'leaving' });
    },
  );
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  tellArrival(entry?.type);
  window.addEventListener('pageshow', ({ persisted }) => {
    if (!persisted) return;
    tellArrival('back_forward');
    look();
  });
}
