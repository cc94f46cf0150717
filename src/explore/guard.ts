/** Decides which of an exploration's requests may leave the browser. */

import { isGraphQlQuery, READING_METHODS, TELEMETRY } from '../authoring/call-purpose.js';
import { quote } from '../base/text/wording.js';
import { childOf, textOf } from '../base/yaml/expand.js';
import type { Gate, PausedRequest } from '../browser/interception.js';
import { connectionsOf } from '../data/connections.js';
import type { CallName } from '../lowdefy/call-log.js';
import { callNameAt, isLogPath, stepsCalledAt } from '../lowdefy/call-steps.js';
import type { Item } from '../lowdefy/config/app-index.js';
import { isReadOnly } from '../lowdefy/config/read-only.js';
import type { ExploreOptions } from './options.js';
import type { Site } from './site.js';

export interface Stop {
  reason: 'may write' | 'signs out' | 'leaves the app';
  /** As a message names it. */
  label: string;
  path?: string;
  /** Of a call that a mock could answer. */
  name?: CallName;
  /** The page cannot tell that it was stopped. */
  isUnnoticed: boolean;
}

export const SIGNS_OUT = /(?<![a-z])(log|sign)[-_ ]?(out|off)(?![a-z])/i;
/** Some apps write on a GET. */
const WRITING_WORD =
  /(?<![a-z])(delete|remove|destroy|purge|drop|wipe|reset|cancel|approve|reject|archive|unsubscribe|revoke|toggle|publish|vote)(?![a-z])/i;
const CALLS = ['fetch', 'xhr'];

/** A frame from elsewhere is none of the page's business. */
export const mayBreakPage = ({ isUnnoticed, reason }: Stop): boolean =>
  !isUnnoticed && reason !== 'leaves the app';

/** One for each run. */
export class Guard {
  private readonly stops: Stop[] = [];
  private readonly passed: PausedRequest[] = [];

  constructor(
    private readonly site: Site,
    private readonly options: Pick<ExploreOptions, 'allowWrites' | 'data'>,
  ) {}

  readonly gate: Gate = (request, body) => {
    const reason = this.reasonToStop(request, body);
    if (reason) this.stops.push(this.describe(request, reason));
    else this.passed.push(request);
    return reason !== undefined;
  };

  /** Since the last call. */
  take(): { stops: Stop[]; passed: PausedRequest[] } {
    return { stops: this.stops.splice(0), passed: this.passed.splice(0) };
  }

  private reasonToStop({ method, url, type }: PausedRequest, body?: string): Stop['reason'] | undefined {
    const { pathname, search } = new URL(url);
    const isAsset = !['document', 'ping', 'other', ...CALLS].includes(type) && /\.\w{2,5}$/.test(pathname);
    const words = (pathname + search).replace(/(?<=[a-z])(?=[A-Z])/g, '-');
    if (!isAsset && SIGNS_OUT.test(words)) return 'signs out';
    if (type === 'document' && !this.site.holds(url)) return 'leaves the app';
    if (this.options.allowWrites) return undefined;
    if (this.site.holds(url) && this.isKnownToBeSafe(pathname)) return undefined;
    if (!READING_METHODS.includes(method))
      return method === 'POST' && isGraphQlQuery(body) ? undefined : 'may write';
    // Lowdefy writes only by its requests, whatever a page is called.
    const isOfLowdefy =
      this.site.index !== undefined && this.site.holds(url) && !/\/api\/(?!page\/)/.test(pathname);
    return WRITING_WORD.test(words) && !isAsset && !isOfLowdefy ? 'may write' : undefined;
  }

  private isKnownToBeSafe(path: string): boolean {
    const { index } = this.site;
    if (!index) return false;
    const isOfDataSet = ({ node }: Item): boolean =>
      this.options.data !== undefined &&
      connectionsOf(index).mongo.some(({ id }) => id === textOf(childOf(node, 'connectionId')));
    const isSafe = (step: Item): boolean => isReadOnly(index, step) || isOfDataSet(step);
    return isLogPath(path) || (stepsCalledAt(index, path)?.every(isSafe) ?? false);
  }

  private describe({ method, url, type }: PausedRequest, reason: Stop['reason']): Stop {
    const { origin, pathname } = new URL(url);
    const name = callNameAt(pathname);
    const address = this.site.holds(url) ? pathname : origin + pathname;
    const id = name.request ?? name.endpoint;
    return {
      reason,
      path: pathname,
      label:
        id === undefined ? `${method} ${address}` : `${name.request ? 'request' : 'endpoint'} ${quote(id)}`,
      name: CALLS.includes(type) ? name : undefined,
      isUnnoticed:
        type === 'ping' || isLogPath(pathname) || (type !== 'document' && TELEMETRY.test(origin + pathname)),
    };
  }
}
