/** For work that looks at the page many times while it cannot change. */

let answers: Map<unknown, Map<Element, unknown>> | undefined;

export function withFrozenPage<T>(work: () => T): T {
  const outer = answers;
  answers ??= new Map();
  try {
    return work();
  } finally {
    answers = outer;
  }
}

/** Inside `withFrozenPage`, each question is asked of an element once. */
export function once<T>(question: unknown, element: Element, ask: () => T): T {
  if (!answers) return ask();
  const known = answers.get(question) ?? new Map();
  answers.set(question, known);
  if (!known.has(element)) known.set(element, ask());
  return known.get(element);
}
