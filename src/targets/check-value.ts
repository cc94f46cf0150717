import { firstDifference } from '../base/values/difference.js';
import { foundInstead, Miss } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import type { Target } from '../protocol/target.js';
import type { Held } from './adapter.js';
import { readValue } from './read-control.js';

const asTexts = (value: unknown): string[] => [value ?? []].flat().map(String).filter(Boolean).sort();

/** As a person sees it. A password is told to the runner, which masks it. */
export async function readShownValue(
  target: Target,
  operation: Operation,
): Promise<{ value: Held['shown'] } | Miss> {
  const held = await readValue(target, operation);
  if (held instanceof Miss) return held;
  if (held.secret) operation.notice({ kind: 'password', text: String(held.shown) });
  return { value: held.shown };
}

/** `wanted` may be what is shown or the value behind it. The order of a list is free. */
export async function confirmValue(
  target: Target,
  wanted: unknown,
  operation: Operation,
): Promise<true | Miss> {
  const held = await readValue(target, operation);
  if (held instanceof Miss) return held;
  const texts = asTexts(wanted);
  const same = (value: unknown): boolean => !firstDifference(asTexts(value), texts);
  const sameNumber =
    held.numeric && held.shown !== '' && texts.length === 1 && Number(held.shown) === Number(texts[0]);
  if (held.secret)
    for (const text of [...texts, String(held.shown)]) operation.notice({ kind: 'password', text });
  // What is one option's value may be another's label, and then it means that other one.
  const namesOtherOption = texts.some(
    (text) => held.offered?.includes(text) && !asTexts(held.shown).includes(text),
  );
  if (
    same(held.shown) ||
    held.lines?.some(same) ||
    (held.pieces && same(held.pieces)) ||
    sameNumber ||
    (texts.length > 0 && !namesOtherOption && same(held.behind))
  )
    return true;
  return held.secret ? new Miss(() => 'it holds another password') : foundInstead(held.shown);
}
