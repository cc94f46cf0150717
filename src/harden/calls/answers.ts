/** The answers that a broken call gets. */

import { isSame } from '../../authoring/loosen.js';
import { mapTexts } from '../../base/values/map-texts.js';
import { isRecord } from '../../base/values/plain.js';
import type { ForgedAnswer } from '../../browser/interception.js';
import { parseJson } from '../../lowdefy/call-body.js';

/** What the server said in a clean run. */
export interface RecordedAnswer extends ForgedAnswer {
  body: Buffer;
  /** What `_unique` stood for in that run. */
  token: string;
}

export const FAILURE: ForgedAnswer = {
  status: 500,
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({ name: 'Error', message: 'This call was broken on purpose.' }),
};

export function replayed({ status, headers, body, token }: RecordedAnswer, now: string): ForgedAnswer {
  const renewed = (text: string): string => text.replaceAll(token, now);
  // Latin-1 keeps every byte.
  const bytes = Buffer.from(renewed(body.toString('latin1')), 'latin1');
  return { status, headers: mapTexts(headers, renewed), body: bytes };
}

function withoutItems(value: unknown): unknown {
  if (Array.isArray(value)) return [];
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).map(([key, child]) => [key, withoutItems(child)]))
    : value;
}

const ENVELOPE_KEY = /^(status|object|kind|type|message|code|url|next|previous|cursor)$/;
const holdsList = (value: unknown): boolean => JSON.stringify(value).includes('[]');

/** Its lists have no items. If they had none, it has nothing but them, unless it is a page of no results. */
function emptyLike(value: unknown): unknown {
  const emptied = withoutItems(value);
  if (!isSame(emptied, value) || Array.isArray(value)) return emptied;
  if (!isRecord(value)) return typeof value === 'string' ? '' : null;
  const entries = Object.entries(value);
  const hasContent = entries.some(([key, child]) => typeof child === 'string' && !ENVELOPE_KEY.test(key));
  return holdsList(value) && !hasContent
    ? value
    : Object.fromEntries(entries.filter(([, child]) => holdsList(child)));
}

/** Lowdefy wraps an answer, and its HTTP request wraps the other server's once more. */
function emptyWithin(envelope: unknown, keys: string[]): unknown {
  const [key = '', ...deeper] = keys;
  const isWrapped = isRecord(envelope) && key in envelope && (key === 'response' || 'statusText' in envelope);
  return isWrapped ? { ...envelope, [key]: emptyWithin(envelope[key], deeper) } : emptyLike(envelope);
}

/** Undefined for an answer that is empty already, or no success. */
export function emptied(answer: RecordedAnswer, isOfLowdefy: boolean): RecordedAnswer | undefined {
  const json = parseJson(answer.body.toString());
  const [whole, empty] =
    json === undefined
      ? [answer.body.toString(), '']
      : [json, emptyWithin(json, isOfLowdefy ? ['response', 'data'] : [])].map((each) =>
          JSON.stringify(each),
        );
  return answer.status < 300 && empty !== whole ? { ...answer, body: Buffer.from(empty ?? '') } : undefined;
}
