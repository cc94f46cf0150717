/**
 * When a frame's empty document gives way to a page of the same origin, the window stays and this script
 * does not run again. Chromium then keeps the window's listeners, and never calls them until they are put back.
 */

const listeners = new Map<string, Map<EventListener, boolean>>();
let heardIn = document;

export function listenToWindow<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
  capture = false,
): void {
  listeners.set(type, (listeners.get(type) ?? new Map()).set(listener, capture));
  window.addEventListener(type, listener, capture);
}

export function reviveListeners(): void {
  if (heardIn === document) return;
  heardIn = document;
  for (const [type, ofType] of listeners) {
    for (const [listener, capture] of ofType) {
      window.removeEventListener(type, listener, capture);
      window.addEventListener(type, listener, capture);
    }
  }
}
