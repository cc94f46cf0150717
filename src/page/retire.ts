let retired = false;

/** Listens before the app does, so that a page that has been retired is left without a last word. */
export function watchLeaving(): void {
  for (const type of ['beforeunload', 'pagehide', 'visibilitychange', 'unload']) {
    window.addEventListener(type, (event) => retired && event.stopImmediatePropagation(), true);
  }
}

export function retire(): void {
  retired = true;
}
