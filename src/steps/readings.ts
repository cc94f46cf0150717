/** Values that are taken out of the page, for a pattern or for `remember`. Each read waits until there is one. */
import { decodeAddress } from '../base/text/address.js';
import { normalise } from '../base/text/matching.js';
import type { Person } from '../browser/person.js';
import type { Target } from '../protocol/target.js';
import { type Reading, textsOf } from './pattern.js';

export async function readUrl(person: Person, need: string): Promise<Reading> {
  const url = await person.find(need, (page) => page.address(), null);
  return { value: url, texts: [url, decodeAddress(url)] };
}

export async function readTitle(person: Person, need: string): Promise<Reading> {
  const title = await person.find(need, (page) => page.title(), null);
  return { value: title, texts: [normalise(title)] };
}

export async function readState(person: Person, need: string, statePath: string): Promise<Reading> {
  const { value, hints } = await person.find(
    need,
    (page, path) => {
      const state = page.state.at(path);
      if (page.missed(state)) return state;
      return { value: state.value, hints: state.value === undefined ? page.state.explainMissing(path) : [] };
    },
    statePath,
  );
  return { value, texts: textsOf(value), hints };
}

/** `mustBeAll`: a block with nothing in it reads as no text, and all that cannot be read is a miss. */
export async function readText(
  person: Person,
  need: string,
  target: Target,
  mustBeAll = false,
): Promise<Reading> {
  const matches = await person.find(need, (page, input) => page.readAllText(input.target, input.mustBeAll), {
    target,
    mustBeAll,
  });
  return { value: matches[0]?.styled, texts: matches.flatMap(({ source, styled }) => [styled, source]) };
}

/** What an input shows: a text, the labels that are chosen, or whether it is ticked. */
export async function readValue(person: Person, need: string, sought: Target): Promise<Reading> {
  const { value } = await person.find(need, (page, target) => page.readShownValue(target), sought);
  return { value, texts: Array.isArray(value) ? [value.join(', ')] : textsOf(value) };
}
