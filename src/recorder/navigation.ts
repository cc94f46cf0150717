/** Tells the browser's own buttons and address bar from what the app does. */

import { Gesture, look, tell } from './channel.js';
import { InputInPlay } from './input-in-play.js';

export function watchNavigation(): void {
  const { navigation } = window;
  // The browser does not send this for its reload button, or for an address that is typed.
  navigation.addEventListener('navigate', (event) => {
    const { navigationType, userInitiated, destination, downloadRequest } = event;
    if (navigationType === 'traverse' && userInitiated) {
      InputInPlay.end();
      const isBack = destination.index === (navigation.currentEntry?.index ?? 0) - 1;
      new Gesture().is([isBack ? { kind: 'back' } : { kind: 'goto', url: destination.url }]);
    }
    if (destination.sameDocument || downloadRequest !== null) return;
    look();
    tell({ type: 'leaving' });
  });
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  tell({ type: 'arrived', how: entry?.type ?? 'navigate' });
  window.addEventListener('pageshow', ({ persisted }) => {
    if (!persisted) return;
    tell({ type: 'arrived', how: 'back_forward' });
    look();
  });
}
