import { native } from './natives.js';

const LONGEST_WAIT_MS = 3000;

export function fontsLoaded(): Promise<void> {
  return new Promise((resolve) => {
    document.fonts.ready.then(() => resolve());
    native.setTimeout(resolve, LONGEST_WAIT_MS);
  });
}
