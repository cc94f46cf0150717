import { StepFailure } from '../base/errors.js';
import { suggest } from '../base/text/nearest.js';
import type { MockAnswer, PausedRequest } from '../browser/interception.js';
import type { Person } from '../browser/person.js';
import { endpointIdIn, requestIdIn } from '../protocol/lowdefy/routes.js';
import { type CallName, describeCallName, isNamed, isWholeUrl } from './call-log.js';

export interface Mock extends CallName {
  response?: unknown;
  reject?: string;
  status?: number;
  delayMs?: number;
}

/** As Lowdefy's server would answer. An endpoint's routine that says no still gets status 200. */
function envelopeOf({ request, response = null, reject, status = 200 }: Mock): unknown {
  const failure = typeof response === 'string' ? { name: 'Error', message: response } : (response ?? {});
  if (request !== undefined) return status < 400 ? { id: request, success: true, response } : failure;
  const failed = { success: false, response: null };
  if (reject !== undefined)
    return { ...failed, status: 'reject', error: { '~e': { name: 'UserError', message: reject } } };
  if (status < 400) return { success: true, status: 'success', response, error: null };
  return { ...Object(failure), ...failed, status: 'error', error: failure };
}

function bodyOf(mock: Mock): { body: string; contentType: string } {
  const { url, response = null } = mock;
  if (url !== undefined && typeof response === 'string')
    return { body: response, contentType: 'text/plain; charset=utf-8' };
  return {
    body: JSON.stringify(url === undefined ? envelopeOf(mock) : response),
    contentType: 'application/json',
  };
}

/** The mocks of one journey. A person's requests are only intercepted once they have one, since that slows each of them. */
export class Mocks {
  private readonly byPerson = new Map<Person, Mock[]>();
  /** With the index of the step that set each; -1 for the journey's own. */
  private readonly unhit = new Map<Mock, number>();
  private readonly hit = new Set<Mock>();
  /** The paths of the calls that no mock answered. */
  private readonly passed = new Set<string>();
  private readonly answered = new Set<string>();

  async serve(person: Person, mocks: Mock[], index: number): Promise<void> {
    if (mocks.length === 0) return;
    for (const mock of mocks) if (!this.hit.has(mock)) this.unhit.set(mock, index);
    const intercepted = this.byPerson.has(person);
    this.byPerson.set(person, [...(this.byPerson.get(person) ?? []), ...mocks]);
    if (!intercepted) {
      await person.intercept({
        claims: (request) => this.find(person, request) !== undefined,
        answer: (request) => this.answer(person, request),
      });
    }
    // A page takes scripts and images that it has seen from memory, with no request.
    if (mocks.some(({ url }) => isWholeUrl(url))) await person.clearCache();
  }

  withdraw(person: Person, mocks: Mock[]): void {
    for (const mock of mocks) this.unhit.delete(mock);
    const served = this.byPerson.get(person);
    if (served)
      this.byPerson.set(
        person,
        served.filter((mock) => !mocks.includes(mock)),
      );
  }

  get awaitsHit(): boolean {
    return this.unhit.size > 0;
  }

  /** Whether a call to this path has been kept from the server. */
  hasAnswered(path: string): boolean {
    return this.answered.has(path);
  }

  /** A mock that nothing called has proved nothing. */
  firstUnhit(): { index: number; failure: StepFailure } | undefined {
    const [[mock, index] = []] = this.unhit;
    if (!mock || index === undefined) return undefined;
    const { request, endpoint, url = '' } = mock;
    const paths = [...this.passed];
    const idsBy = (idIn: typeof requestIdIn): string[] => paths.flatMap((path) => idIn(path) ?? []);
    let others = suggest(url, paths, 'Calls that were made');
    if (request !== undefined) others = suggest(request, idsBy(requestIdIn), 'Requests that were made');
    if (endpoint !== undefined) others = suggest(endpoint, idsBy(endpointIdIn), 'Endpoints that were called');
    const need = `the mock of ${describeCallName(mock)} to be hit`;
    return { index, failure: new StepFailure(need, `it was never hit.${others}`) };
  }

  private find(person: Person, request: PausedRequest): Mock | undefined {
    return this.byPerson.get(person)?.findLast((each) => isNamed(each, request));
  }

  private answer(person: Person, request: PausedRequest): MockAnswer | undefined {
    const mock = this.find(person, request);
    const { pathname } = new URL(request.url);
    if (!mock) {
      if (['fetch', 'xhr'].includes(request.type)) this.passed.add(pathname);
      return undefined;
    }
    this.answered.add(pathname);
    this.hit.add(mock);
    this.unhit.delete(mock);
    return { status: mock.status ?? 200, delayMs: mock.delayMs, ...bodyOf(mock) };
  }
}
