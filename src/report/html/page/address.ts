/** What the reader has chosen. It is kept in the address, so that it can be linked to and outlives a reload. */

export interface Choices {
  search: string;
  filter: string;
  /** Only the journeys that show this page. */
  page: string;
  theme: string;
  /** The id of the journey that was last opened, and the index of its chosen step. */
  journey: string;
  step: string;
}

export function chosen(name: keyof Choices): string {
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? '';
}

/** An empty value removes the choice. The Back button leaves the report, and does not undo each key. */
export function choose(changes: Partial<Choices>): void {
  const all = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(changes)) {
    if (value) all.set(name, value);
    else all.delete(name);
  }
  history.replaceState(null, '', `#${all}`);
}
