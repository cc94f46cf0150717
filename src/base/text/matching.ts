/** Text as a reader takes it in: one form of each accent, no invisible marks, single spaces. */
export function normalise(text: string): string {
  return text
    .replace(
      /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|\u200c|\u200d|\ufe0e|\ufe0f/g,
      '',
    )
    .normalize('NFC')
    .replace(/\s+/g, ' ')
    .trim();
}

// antd puts a space between the characters of a two-character Chinese label.
const SPACED_PAIR = /(?<!\p{Script=Han})(\p{Script=Han}) (\p{Script=Han})(?!\p{Script=Han})/gu;

function spellings(shown: string): string[] {
  const text = normalise(shown);
  return [text, text.replace(SPACED_PAIR, '$1$2')];
}

export function sameText(shown: string, wanted: string): boolean {
  return spellings(shown).includes(normalise(wanted));
}

export function containsText(shown: string, wanted: string): boolean {
  const part = normalise(wanted);
  return spellings(shown).some((text) => text.includes(part));
}

export function containsInAnyCase(shown: string, wanted: string): boolean {
  return containsText(shown.toLowerCase(), wanted.toLowerCase());
}

const ALPHANUMERIC = /[\p{L}\p{N}]/u;
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)$/;

/** What a formatted amount may mean: 1.250 is two different numbers, depending on the country. None, when it is no amount. */
function amountsIn(text: string): number[] {
  const written = /^[^\d.,]*([\d.,]+)[^\d]*$/.exec(text.replace(/[\s'’]/g, ''))?.[1] ?? '';
  const sign = /^\D*[-−]/.test(text) ? -1 : 1;
  const swapped = written.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.'));
  return [written, swapped]
    .filter((amount) => /\d/.test(amount) && /^(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?$/.test(amount))
    .map((amount) => sign * Number(amount.replaceAll(',', '')));
}

/** Whether an input that shows `held` has taken `typed`, allowing for what a mask or a format adds. */
export function holdsTyped(held: string, typed: string, numeric: boolean): boolean {
  if (held === typed) return true;
  if (typed === '') return !ALPHANUMERIC.test(held);
  const amounts = DECIMAL.test(typed) && (numeric || /[.,]/.test(held)) ? amountsIn(held) : [];
  if (amounts.length > 0) return amounts.includes(Number(typed));
  // A mask may regroup a code, but not run words together.
  const wanted = [
    ...typed.replace(/(\p{Ll})\s+(?=\p{L})|\s/gu, (_, letter) => (letter ? `${letter} ` : '')).toLowerCase(),
  ];
  let matched = 0;
  for (const character of held.toLowerCase()) {
    const isGap = wanted[matched] === ' ' && !ALPHANUMERIC.test(character);
    if (isGap || character === wanted[matched]) matched += 1;
    else if (ALPHANUMERIC.test(character)) return sameDigitsRegrouped(held, typed);
  }
  return matched === wanted.length || sameDigitsRegrouped(held, typed);
}

function sameDigitsRegrouped(held: string, typed: string): boolean {
  const grouped = /^\(?\d[\d\s()/-]*$/;
  return grouped.test(held) && grouped.test(typed) && held.replace(/\D/g, '') === typed.replace(/\D/g, '');
}

/** Whether the parts are all in the text, one after another, with anything between them. */
export function hasInOrder(text: string, parts: string[]): boolean {
  let from = 0;
  return parts.every((part) => {
    const at = text.indexOf(part, from);
    from = at + part.length;
    return at >= 0;
  });
}

/** A regular expression that matches just this text. */
export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
