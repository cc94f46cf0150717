/** What a call sent or got, as data. */
import { isUtf8 } from 'node:buffer';
import { isRecord } from '../base/values/plain.js';
import type { RawBody } from '../browser/network.js';

/** `isForm`: every value is text, whatever it stands for. `unread` says why there is no value. */
export type Body = { value: unknown; isForm?: boolean; size: number } | { unread: string };

/** A field that comes several times is a list. A file stands as its name. */
function fieldsOf(form: Iterable<[string, string | { name: string }]>): Record<string, unknown> {
  const fields = new Map<string, string[]>();
  for (const [key, value] of form) {
    const values = fields.get(key) ?? [];
    values.push(typeof value === 'string' ? value : value.name);
    fields.set(key, values);
  }
  return Object.fromEntries(
    Array.from(fields, ([key, values]) => [key, values.length > 1 ? values : values[0]]),
  );
}

export function queryOf(url: string): Body {
  return { value: fieldsOf(new URL(url).searchParams), isForm: true, size: url.length };
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** JSON is taken for JSON under any type, since many apps send it as plain text. */
export async function parseBody({ bytes, contentType }: RawBody): Promise<Body> {
  const size = bytes.length;
  const json = parseJson(bytes.toString());
  if (json !== undefined) return { value: json, size };
  if (/^(multipart\/form-data|application\/x-www-form-urlencoded)/i.test(contentType)) {
    return new Response(new Uint8Array(bytes), { headers: { 'content-type': contentType } }).formData().then(
      (form) => ({ value: fieldsOf(form), isForm: true, size }),
      () => ({ unread: 'the browser does not show all of that form' }),
    );
  }
  return isUtf8(bytes) ? { value: bytes.toString(), size } : { unread: 'it is not text' };
}

/** Lowdefy answers 500 whatever status an AxiosHttp request was refused with. Its error names that status. */
export function relayedStatusIn(body: RawBody | undefined): number | undefined {
  const [, status] = /Http response \\"(\d{3}):/.exec(body?.bytes.toString() ?? '') ?? [];
  return status === undefined ? undefined : Number(status);
}

/** Lowdefy sends a payload, and a response, under a key of an envelope. */
export function within(body: Body, key: 'payload' | 'response'): Body {
  if ('unread' in body) return body;
  return { value: isRecord(body.value) ? body.value[key] : undefined, size: body.size };
}

function messageIn(error: unknown): string | undefined {
  if (!isRecord(error)) return typeof error === 'string' && error !== '' ? error : undefined;
  const { name, message } = error;
  if (typeof message !== 'string') return messageIn(error['~e']) ?? messageIn(error.error);
  return typeof name === 'string' && name !== 'Error' ? `${name}: ${message}` : message;
}

/** Why an answer of Lowdefy's server is no success. An endpoint tells that in its envelope, under status 200. */
export function errorIn(status: number, envelope: unknown): string | undefined {
  if (status >= 300) return messageIn(envelope) ?? 'It gave no reason.';
  if (!isRecord(envelope)) return "The answer is not that of Lowdefy's server.";
  return envelope.success === false ? (messageIn(envelope) ?? 'It gave no reason.') : undefined;
}
