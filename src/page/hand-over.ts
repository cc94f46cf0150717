/**
 * Passes sightings on to the tab's next document, when that has the same origin.
 * Once a navigation is ready to commit, Chromium drops what the old document still tells the runner.
 */

import { BRIDGE } from '../protocol/messages.js';
import { isInFrame } from './frame-channel.js';

interface Sighting {
  round: number | undefined;
  key: string;
}

/** A page with no origin has no storage. */
function inStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return isInFrame ? undefined : use(window.sessionStorage);
  } catch {
    return undefined;
  }
}

export function takeHandedOver(): Sighting[] {
  const taken = inStorage((storage) => {
    const stored = storage.getItem(BRIDGE);
    storage.removeItem(BRIDGE);
    return JSON.parse(stored ?? '[]');
  });
  return Array.isArray(taken) ? taken : [];
}

export function handOver(sighting: Sighting): void {
  inStorage((storage) => storage.setItem(BRIDGE, JSON.stringify([...takeHandedOver(), sighting])));
}
