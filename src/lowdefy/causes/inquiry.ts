/** What every finder of leads works from, and how each says a name, a place or a value. */
import type { Secrets } from '../../base/text/secrets.js';
import { CUT, count, MASK, quote } from '../../base/text/wording.js';
import { readPath } from '../../base/values/path.js';
import { isRecord, type Json } from '../../base/values/plain.js';
import { shrink } from '../../base/values/shrink.js';
import type { ConfigRef } from '../../protocol/config-ref.js';
import type { Call, Evidence } from '../../protocol/lowdefy/evidence.js';
import type { AppIndex } from '../config/app-index.js';
import { PageModel, type Part } from './page-model.js';
import { findItem, placeOf } from './places.js';
import { type Read, withIndices } from './reads.js';

/** What the failed step was about. */
export interface Question {
  /** Such as `fill`, or `text` for `expect.text`. */
  verb: string;
  blockId?: string;
  statePath?: string;
  requestIds: string[];
  /** It wanted no call to have been made, or nothing to have been stored. */
  wantsNone: boolean;
  /** The texts that it looked for. */
  texts: string[];
  /** The blocks that the steps before it named, in order. */
  usedBlockIds: string[];
  /** What steps sent from pages that have been unloaded since, oldest first. */
  unloadedCalls: { pageId: string; call: Call }[];
}

const PRIVATE_KEY =
  /pass(word|wd|phrase)|secret|token|cookie|authorization|credential|(api|private)[-_]?key/i;

/** An empty value stays, since that it is empty may be the cause. */
const isPrivate = (key: string, value: unknown): boolean =>
  Boolean(value) && value !== true && PRIVATE_KEY.test(key);

export class Inquiry {
  readonly pages: PageModel[];
  readonly shown?: PageModel;

  constructor(
    readonly question: Question,
    readonly evidence: Evidence,
    readonly index?: AppIndex,
    private readonly secrets?: Secrets,
  ) {
    this.pages = evidence.pages.map((page) => new PageModel(page));
    this.shown = this.pages.find((page) => page.evidence.isShown);
  }

  /** ` (Button, pages/a.yaml:3)`, or as much of it as is known. */
  aside(ref: ConfigRef, type?: string): string {
    const known = [type, placeOf(this.index, ref)].filter(Boolean);
    return known.length > 0 ? ` (${known.join(', ')})` : '';
  }

  /** With `path`, the place is that of a value in the part. */
  name(part: Part, path?: string[]): string {
    const type = part.kind === 'request' ? findItem(this.index, part.ref)?.type : part.type;
    const own = `${part.kind} ${quote(part.id)}${this.aside({ ...part.ref, path }, type)}`;
    return part.kind === 'action' ? `${own} in ${part.eventName} of ${quote(part.block.id)}` : own;
  }

  /** Masked before it is cut. */
  say(value: unknown, limit = 60): string {
    if (value === undefined) return 'nothing';
    const start = shrink(value as Json, 2000, '', []);
    const text = JSON.stringify(this.secrets?.hideIn(start, true) ?? start, (key, each) =>
      isPrivate(key, each) ? MASK : each,
    );
    if (text.length <= limit) return text;
    return `${Array.isArray(value) ? `${count(value.length, 'item')} ` : ''}${text.slice(0, limit)}${CUT}`;
  }

  /** The app's own words, on one line. */
  tell(text: string, limit: number): string {
    const line = (this.secrets?.hide(text) ?? text).replace(/\s+/g, ' ');
    return line.length <= limit ? line : line.slice(0, limit) + CUT;
  }

  /** `sent … and got …`. */
  exchange({ payload, response, error, isLoading }: Call, limit: number): string {
    if (response === undefined && error === undefined) return `sent ${this.say(payload, limit)}`;
    const isEmpty = payload === null || JSON.stringify(payload) === '{}';
    // An HTTP connection's answer has its status and headers around what the app is after.
    const answer =
      isRecord(response) && 'headers' in response && 'data' in response ? response.data : response;
    const end = isLoading
      ? 'has no answer yet'
      : error === undefined
        ? `got ${this.say(answer, limit)}`
        : `failed: ${this.tell(error, limit)}`;
    return isEmpty ? end : `sent ${this.say(payload, limit)} and ${end}`;
  }

  /** The data that a read looks into, and the path that it takes there. Undefined when that is not known. */
  sourceOf({ operator, key }: Read, part: Part, liveId = ''): { root: unknown; path: string } | undefined {
    const { page } = part;
    const run = part.kind === 'action' ? page.lastRunOf(part)?.run : undefined;
    const path = withIndices(key, run?.blockId ?? liveId);
    const answers = page.requests.flatMap(({ id, lastCall }) => (lastCall ? [[id, lastCall.response]] : []));
    const roots: Record<string, unknown> = {
      _state: page.evidence.state,
      _request: Object.fromEntries(answers),
      _input: page.evidence.input ?? {},
      _global: this.evidence.global,
      _user: this.evidence.user,
      _url_query: page === this.shown ? this.evidence.urlQuery : undefined,
      _event: run?.event,
    };
    return key === '' || roots[operator] === undefined ? undefined : { root: roots[operator], path };
  }

  /** `_state a = 1, _request b = nothing`, as they are now. */
  values(reads: Read[], part: Part, liveId?: string): string {
    const said = reads.flatMap((read) => {
      const source = this.sourceOf(read, part, liveId);
      if (!source) return [];
      const value = readPath(source.root, source.path);
      const shown = isPrivate(source.path, value) ? MASK : this.say(value);
      return { value, text: `${read.operator} ${source.path} = ${shown}` };
    });
    const emptyFirst = said.toSorted((a, b) => Number(b.value == null) - Number(a.value == null));
    const texts = [...new Set(emptyFirst.map(({ text }) => text))];
    return texts.slice(0, 4).join(', ') + (texts.length > 4 ? ` and ${texts.length - 4} more` : '');
  }
}
