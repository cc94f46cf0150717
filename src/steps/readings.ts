/** Values that are taken out of the page, for a pattern or for `remember`. Each read waits until there is one. */
import { normalise } from '../base/text/matching.js';
import type { Person } from '../browser/person.js';
import type { Target } from '../protocol/target.js';
import { type Reading, textsOf } from './pattern.js';

export async function readUrl(person: Person, need: string): Promise<Reading> {
  const url = await person.find(need, (page) => page.address(), null);
  // As for `contains`, an escaped / ? & = or # is data, and stays escaped.
  const escaped = url.replace(/%(?=2F|3F|26|3D|23)/gi, '%25').replaceAll('&', '%26');
  return { value: url, texts: [url, new URLSearchParams(`url=${escaped}`).get('url') ?? url] };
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

/** `mayBeBlank`: a block with nothing in it reads as no text, and all that cannot be read is a miss. */
export async function readText(
  person: Person,
  need: string,
  sought: Target,
  mayBeBlank = false,
): Promise<Reading> {
  const { text, spellings } = await person.find(
    need,
    async (page, { target, mayBeBlank }) => {
      let spellings: string[] = [];
      // The last two that are tested are the whole text as it is written, and as it is styled.
      const keep = (shown: string): boolean => {
        spellings = [shown, spellings[0] ?? shown];
        return false;
      };
      const reading = await (mayBeBlank
        ? page.readEverywhere(target, keep)
        : page.readText(target, keep, true));
      return page.missed(reading) ? reading : { text: reading.text, spellings };
    },
    { target: sought, mayBeBlank },
  );
  const shown = normalise(text);
  const inOtherCase = spellings.map(normalise).filter((each) => each.toLowerCase() === shown.toLowerCase());
  return { value: shown, texts: [shown, ...inOtherCase] };
}

/** What an input shows: a text, the labels that are chosen, or whether it is ticked. */
export async function readValue(person: Person, need: string, sought: Target): Promise<Reading> {
  const { value } = await person.find(
    need,
    async (page, target) => {
      const blank = await page.confirmValue(target, null);
      if (!page.missed(blank)) return { value: '' };
      return blank.explain().found ?? blank;
    },
    sought,
  );
  return { value, texts: Array.isArray(value) ? [value.join(', ')] : textsOf(value) };
}
