/** Leads from comparing what a request sent with the inputs that its payload reads. */
import { isDeepStrictEqual } from 'node:util';
import { listOf } from '../../base/text/wording.js';
import { joinPath, readPath } from '../../base/values/path.js';
import type { Inquiry } from './inquiry.js';
import { type Lead, lead, RANK } from './lead.js';
import type { Block, Request } from './page-model.js';

interface SentInput {
  input: Block;
  value: unknown;
  hasChanged: boolean;
}

/** The inputs whose values went into the last call as they were, with no operator between. */
function sentInputs({ page, reads, lastCall }: Request): SentInput[] {
  return reads.flatMap(({ operator, key, path }) => {
    if (operator !== '_state') return [];
    const sent = readPath({ payload: lastCall?.payload }, joinPath(path.slice(0, -1)));
    return page.blocks.flatMap((input) => {
      const live = page.live(input.id);
      if (live?.category !== 'input' || live.isInvisible) return [];
      if (key !== '' && !`${input.id}.`.startsWith(`${key}.`)) return [];
      const value =
        input.id === key ? sent : readPath(sent, key === '' ? input.id : input.id.slice(key.length + 1));
      const hasChanged = !isDeepStrictEqual(value, readPath(page.evidence.state, input.id));
      return value === undefined ? [] : { input, value, hasChanged };
    });
  });
}

function named(inquiry: Inquiry, sent: SentInput[]): string {
  const inputs = [...new Set(sent.map(({ input }) => input))];
  return inputs.length > 2
    ? listOf(inputs.map(({ id }) => id))
    : inputs.map((each) => inquiry.name(each)).join(' and ');
}

/** Inputs that went into these requests with no Validate to stop them. */
export function unvalidated(inquiry: Inquiry, requests: Request[]): Lead[] {
  const { wantsNone, texts } = inquiry.question;
  const wantsRefusal = wantsNone || texts.some((text) => /required|valid|must|please/i.test(text));
  const sent = requests.flatMap(sentInputs);
  // A form is often reset once it is sent, so its state now says little of what was sent.
  const invalid = sent.filter(({ input, hasChanged }) => !hasChanged && input.page.live(input.id)?.isInvalid);
  const empty = sent.filter(({ input, value }) => value === null && !input.fields.required);
  const leads: Lead[] = [];
  if (invalid.length > 0) {
    const words = `no Validate stopped this invalid input from being sent: ${named(inquiry, invalid)}`;
    leads.push(lead(wantsRefusal ? RANK.looseEnd : RANK.source, words));
  }
  if (empty.length > 0 && wantsRefusal)
    leads.push(lead(RANK.target, `sent empty, and not required: ${named(inquiry, empty)}`));
  return leads;
}

/** A filter that was changed, and whose request was not made again. */
export function outdated(inquiry: Inquiry, request: Request): Lead[] {
  const changed = sentInputs(request).filter(({ hasChanged }) => hasChanged);
  if (changed.length === 0) return [];
  return [
    lead(
      RANK.target + 1,
      `${inquiry.name(request)} was last called before a change to ${named(inquiry, changed)}`,
    ),
  ];
}
