/** Whether the next action changes anything, here or in a frame. */

import { hadEffect, watchEffects } from './effects.js';
import { hadInput } from './frame-settling.js';
import { askFrame, shownFrames } from './frames.js';

export async function watchEffectsEverywhere(): Promise<void> {
  watchEffects();
  await Promise.all(shownFrames().map((frame) => askFrame(frame, 'watchEffects')));
}

/** A new document in a frame only counts when the input went into that frame, since adverts reload by themselves. */
export async function hadEffectAnywhere(actionNavigated: boolean): Promise<boolean> {
  if (hadEffect(actionNavigated)) return true;
  const answers = shownFrames().map((frame) => askFrame(frame, 'hadEffect', [hadInput(frame)]));
  return (await Promise.all(answers)).includes(true);
}
