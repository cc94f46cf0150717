import { type Finding, type Need, StepFailure } from '../../base/errors.js';
import { anything, name, object, whole } from '../../base/schema/schema.js';
import { nearest } from '../../base/text/nearest.js';
import { count, listOf, quote, sentence, show } from '../../base/text/wording.js';
import type { Toolkit } from '../../injected/toolkit.js';
import { type Call, type CallLog, type CallName, describeCallName, isNamed } from '../../lowdefy/call-log.js';
import { findCall } from '../../lowdefy/config/defined-calls.js';
import { type Comparison, compareCall } from '../../lowdefy/match-call.js';
import { pageIdAt, plainPageId } from '../../lowdefy/routes.js';
import { checkNegative } from '../negative-check.js';
import { pageId } from '../page-schema.js';
import { pollPage } from '../poll-until.js';
import { defineStep, type StepContext } from '../step.js';

const isDefined = (page: Toolkit, request: string | null): unknown =>
  request === null || page.lowdefy.confirmRequestIsDefined(request);

const isOnShownPage = ({ pageId: page = '' }: CallName, { app, person }: StepContext): boolean =>
  pageIdAt(app.url, person.url) === plainPageId(page);

/** A request names its page. Any other call is of the page that was shown. */
function callsOf(called: CallName, { app, calls }: StepContext): Call[] {
  const { request, pageId: page } = called;
  const named = calls.named(called);
  return request !== undefined || page === undefined
    ? named
    : named.filter(({ shownUrl }) => pageIdAt(app.url, shownUrl) === plainPageId(page));
}

/** What was called under a name like the one that was not. */
function nearestCalled({ request, endpoint, url = '' }: CallName, log: CallLog): string[] {
  if (endpoint !== undefined) return nearest(endpoint, log.endpoints());
  const paths = (request === undefined ? log.calls : log.named({ request })).map(({ path }) => path);
  return request === undefined ? nearest(url, paths) : [...new Set(paths)];
}

/** An exact number only holds once nothing more is to come. */
async function awaitPage(
  need: Need,
  called: CallName,
  wanted: number | undefined,
  context: StepContext,
): Promise<void> {
  const { person, calls, app } = context;
  const canAskPage = called.pageId === undefined || isOnShownPage(called, context);
  const asked = canAskPage && calls.named(called).length === 0 ? (called.request ?? null) : null;
  // The page forgets the requests of the pages before a full load, and the config does not.
  const request = asked !== null && findCall(app.index(), called) === true ? null : asked;
  if (wanted === 0) await checkNegative(need, context, isDefined, request);
  else if (wanted !== undefined) await person.checkSettled(need, isDefined, request);
  else if (request !== null) await person.check(need, isDefined, request);
}

function explainMiss(compared: Comparison[], made: number, wanted: number | undefined): Finding | undefined {
  const unread = compared.find((each) => each.differences.length === 0 && each.unread);
  if (wanted === undefined ? made > 0 : made === wanted && !unread) {
    const slip = wanted === 0 ? compared.find((each) => each.slip)?.slip : undefined;
    return slip ? { seen: `a call matches but for a slip: ${slip}` } : undefined;
  }
  const isTooFew = made < (wanted ?? 1);
  if (unread && (isTooFew || made === wanted)) return { seen: `a call was made, but ${unread.unread}` };
  const others = compared.filter(({ differences }) => differences.length > 0).reverse();
  const [near] = isTooFew ? others.sort((a, b) => a.differences.length - b.differences.length) : [];
  const which =
    near && `The nearest of ${count(compared.length, 'call')} is number ${compared.indexOf(near) + 1}.`;
  const lead = compared.length === 1 ? 'It was called once.' : which;
  return {
    seen: String(made),
    found: { value: made },
    hints: near ? [`${lead} ${sentence(near.differences[0] ?? '')}`] : [],
  };
}

/** Whether the name is known to be spelt right, though the config does not say so. */
function isVouchedFor(called: CallName, context: StepContext): boolean {
  // `awaitPage` has asked the page about its requests.
  if (called.request !== undefined)
    return called.pageId === undefined ? context.opensPages : isOnShownPage(called, context);
  // Nothing lists an app's URLs, so a doubt would come with every such check, and could not be laid to rest.
  return called.url !== undefined;
}

/** Nothing has been called by this name, which is also so when it is misspelt. */
function questionName(need: Need, called: CallName, context: StepContext): void {
  const { app, calls, actions } = context;
  const defined = findCall(app.index(), called);
  if (typeof defined === 'string') throw new StepFailure(need, `the app ${defined}`);
  if (called.pageId !== undefined && context.hasPage(context.pageUrl(called.pageId)) === false)
    throw new StepFailure(need, `the app has no page ${quote(called.pageId)}`);
  if (defined || context.wasCalled(called)) return;
  const near = called.request === undefined ? nearestCalled(called, calls) : [];
  const nothing = `Nothing called ${describeCallName(called)}`;
  if (near.length > 0) actions.doubt(`${nothing}, which may be misspelt. Called: ${listOf(near)}.`);
  else if (!isVouchedFor(called, context))
    actions.doubt(`${nothing}. Only the app's config could tell whether that is misspelt.`);
}

/** Two pages may each have a request of one id. */
async function noteOtherPages(
  request: string,
  matched: Comparison[],
  { person, app }: StepContext,
): Promise<string | undefined> {
  const shown = pageIdAt(app.url, person.url);
  const isHere = ({ call }: Comparison): boolean =>
    call.hops.some((hop) => isNamed({ request, pageId: shown }, hop));
  const elsewhere = matched.filter((each) => !isHere(each));
  if (elsewhere.length === 0 || !shown) return undefined;
  const hasItsOwn = await person.read(
    (page, id) => page.lowdefy.confirmRequestIsDefined(id, { onShownPage: true }) === true,
    request,
  );
  return hasItsOwn
    ? `This page has a request ${quote(request)}, and calls of another page's were counted: ${listOf([...new Set(elsewhere.map(({ call }) => call.path))])}. Give "pageId" to count one page's.`
    : undefined;
}

export const calls = defineStep({
  schema: object(
    {
      request: name("A request's id. The check fails if the app does not define it.", 'request'),
      pageId: {
        ...pageId,
        description: 'Only the calls of this page. By default, the calls of every page count.',
      },
      endpoint: name("Or an API endpoint's id.", 'endpoint'),
      url: name("Or a part of a call's URL, in which * is anything. It works on any app."),
      payload: anything(
        'A part of what was sent. With `url`, it is compared with the JSON or form body, or else with the query.',
      ),
      response: anything('A part of the response. With `url`, it is compared with the whole response body.'),
      count: whole('Exactly so many, once the page has settled. By default, at least one.', 0),
    },
    [],
    {
      rule: ({ request, endpoint, url }) =>
        [request, endpoint, url].filter((given) => given !== undefined).length === 1
          ? undefined
          : '"calls" needs exactly one of "request", "endpoint" and "url".',
    },
  ),
  help: 'The acting person has made matching calls since the journey began, mocked ones included. An object matches when each key that you give matches. A list must have the same length, and match item by item.',
  examples: [
    'expect: { calls: { request: save, count: 1 } }',
    'expect: { calls: { request: save, payload: { order: { status: paid } } } }',
    'expect: { calls: { url: /api/orders, response: { ok: true } } }',
  ],
  run({ payload, response, count: wanted, ...called }, context) {
    const parts = Object.entries({ payload, response }).flatMap(([part, given]) =>
      given === undefined ? [] : `${part} ${show(given)}`,
    );
    const often = wanted === undefined ? 'at least once' : count(wanted, 'time');
    const words = `${describeCallName(called)} to have been called ${often}${parts.length > 0 ? ` with ${parts.join(' and ')}` : ''}`;
    const need = wanted === undefined ? { words } : { words, value: wanted };
    const { calls: log, opensPages, actions } = context;
    return pollPage(need, context, async () => {
      if (opensPages) await awaitPage(need, called, wanted, context);
      const compared = await Promise.all(
        callsOf(called, context).map((call) =>
          compareCall(call, { payload, response }, called.url !== undefined),
        ),
      );
      if (compared.length === 0 && wanted === 0) questionName(need, called, context);
      const matched = compared.filter(({ differences, unread }) => differences.length === 0 && !unread);
      const miss = explainMiss(compared, matched.length, wanted);
      const isOfAnyPage = opensPages && called.request !== undefined && called.pageId === undefined;
      const note = isOfAnyPage ? await noteOtherPages(called.request as string, matched, context) : undefined;
      if (!miss) return note === undefined ? undefined : void actions.doubt(note);
      const [meant] = compared.length === 0 ? nearestCalled(called, log) : [];
      const hints = [...(miss.hints ?? []), meant && `Nearest that was called: ${meant}.`, note];
      return { ...miss, hints: hints.filter((hint) => hint !== undefined) };
    });
  },
});
