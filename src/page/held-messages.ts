/** A message on an open WebSocket may write, and only the page can keep it back. */

import { currentCause } from './causes.js';
import { wrapMethods } from './wrap-methods.js';

let isHolding = false;
let hasHeld = false;

/** From the first call on, what an action would send is dropped. What the page sends as it opens, or by itself, goes out. */
export function holdMessages(): boolean {
  if (!isHolding)
    wrapMethods(WebSocket.prototype, 'send', (_, call) => {
      if (currentCause().action <= 0) return call();
      hasHeld = true;
      return undefined;
    });
  const had = hasHeld;
  [isHolding, hasHeld] = [true, false];
  return had;
}
