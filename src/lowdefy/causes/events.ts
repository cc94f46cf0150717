/** Leads from the events that ran: what the last action step set off, and what earlier steps sent. */
import { listOf, quote } from '../../base/text/wording.js';
import { isRecord } from '../../base/values/plain.js';
import type { ActionOutcome, Call, EventRun } from '../../protocol/lowdefy/evidence.js';
import type { Inquiry } from './inquiry.js';
import { type Lead, type Line, lead, RANK } from './lead.js';
import type { Action, PageModel } from './page-model.js';
import { findItem } from './places.js';

export interface PageRun {
  page: PageModel;
  run: EventRun;
}

const MOST_ACTIONS = 8;
const WRITING_TYPE = /Insert|Update|Delete|Replace|Bulk|Append|Put|Send/;

export const isOpening = ({ eventName }: Pick<EventRun, 'eventName'>): boolean =>
  /^on(Init|Mount|Enter)/.test(eventName);

/** In the order in which they began, over all pages. Of an event that ran again, the last run. */
export function runsOf({ pages }: Inquiry, isFresh: boolean): PageRun[] {
  const last = new Map<string, PageRun>();
  for (const page of pages)
    for (const run of page.evidence.runs.filter((each) => each.isFresh === isFresh))
      last.set(`${page.evidence.pageId} ${page.block(run.blockId)?.id ?? run.blockId} ${run.eventName}`, {
        page,
        run,
      });
  return [...last.values()].sort((a, b) => a.run.startedAt - b.run.startedAt);
}

function nameOfCall(inquiry: Inquiry, pageId: string, { kind, id }: Call): string {
  const ref = kind === 'request' ? { pageId, requestId: id } : { endpointId: id };
  return `${kind} ${quote(id)}${inquiry.aside(ref, findItem(inquiry.index, ref)?.type)}`;
}

/** What an action was given, where that says what it did. */
function gist(inquiry: Inquiry, { type, fields: { params } }: Action): string {
  if (params === undefined || type === 'Request' || type === 'CallAPI') return '';
  const keys = isRecord(params) ? Object.keys(params) : [];
  if (/^Set(State|Global)$/.test(type) && !keys[0]?.startsWith('_')) return `, set ${listOf(keys, 5)}`;
  return `, with ${inquiry.say(params, 90)}`;
}

function actionLines(inquiry: Inquiry, { page, run }: PageRun, result: ActionOutcome): Line[] {
  const { id, outcome, message, operatorPath = [], calls } = result;
  const action = page.actionOf(run, id);
  const ref = action?.ref ?? {};
  const operator =
    operatorPath.length > 0
      ? ` at ${operatorPath.at(-1)}${inquiry.aside({ ...ref, path: operatorPath })}`
      : '';
  const brief = `${action?.isCatch ? 'catch: ' : ''}${id}${inquiry.aside(ref, action?.type)}: ${outcome}${operator}`;
  const skipReads = action?.reads.filter(({ path }) => path[0] === 'skip') ?? [];
  const details: Partial<Record<typeof outcome, string | false>> = {
    ok: action && gist(inquiry, action),
    failed: !calls.some(({ error }) => error === message) && `: ${inquiry.tell(message ?? '', 140)}`,
    skipped: action && skipReads.length > 0 && `; its skip reads ${inquiry.values(skipReads, action)}`,
  };
  return [
    { brief, full: brief + (details[outcome] || '') },
    ...calls.slice(0, 4).map((call) => {
      const name = `  ${nameOfCall(inquiry, page.evidence.pageId, call)}`;
      return {
        brief: name,
        medium: `${name} ${inquiry.exchange(call, 45)}`,
        full: `${name} ${inquiry.exchange(call, calls.length > 1 ? 80 : 170)}`,
      };
    }),
  ];
}

function runLead(inquiry: Inquiry, pageRun: PageRun): Lead {
  const { page, run } = pageRun;
  const { blockId, eventName, actions } = run;
  const failedAt = actions.findIndex(({ outcome }) => outcome === 'failed');
  const from = Math.max(0, failedAt + 2 - MOST_ACTIONS);
  const listed = actions.slice(from, from + MOST_ACTIONS);
  const more = (amount: number): Line[] => (amount > 0 ? [{ brief: `(${amount} more)` }] : []);
  const owner = `${page.blocks[0]?.id === blockId ? 'page' : 'block'} ${quote(blockId)}`;
  const place = inquiry.aside({ pageId: page.evidence.pageId, blockId, path: ['events', eventName] });
  return {
    rank: failedAt >= 0 ? RANK.stoppedEvent : isOpening(run) ? RANK.opening : RANK.event,
    lines: [
      {
        brief: `${run.isFresh ? '' : 'Earlier, '}${eventName} of ${owner}${place} ran${actions.length > 0 ? ':' : ' no action.'}`,
      },
      ...more(from),
      ...listed.flatMap((result) => actionLines(inquiry, pageRun, result)),
      ...more(actions.length - from - listed.length),
    ],
    tells: [
      run,
      ...listed.flatMap(({ id, calls }) => [
        page.actionOf(run, id),
        ...calls.map((call) => page.request(call.id)),
      ]),
    ],
  };
}

/** A step that pressed a button, say, and set off nothing. */
function deadPress(inquiry: Inquiry, fresh: PageRun[]): Lead[] {
  const { pressedId } = inquiry.evidence;
  const block = [inquiry.shown, ...inquiry.pages].map((page) => page?.block(pressedId)).find(Boolean);
  if (!block || block.page.holdsValue(block) || fresh.some(({ run }) => !isOpening(run))) return [];
  if (block.page.live(pressedId ?? '')?.runningEvents.length) return [];
  const names = Object.keys(block.events);
  // Links and tabs work with no event, and a menu opens its groups without its onClick.
  const isSuspect = block.type === 'Button' || (names.length > 0 && !names.includes('onClick'));
  const rank = isSuspect ? RANK.looseEnd : RANK.elsewhere;
  const said =
    names.length === 0
      ? 'has no events'
      : names.includes('onClick')
        ? 'did not run its onClick'
        : `has no onClick event, and ran none of its own: ${listOf(names)}`;
  return [lead(rank, `the clicked ${inquiry.name(block)} ${said}`)];
}

function unfinished(inquiry: Inquiry): Lead[] {
  const { pageId, live = [] } = inquiry.shown?.evidence ?? {};
  return live.flatMap(({ id, runningEvents }) =>
    runningEvents.map((name) => {
      const place = inquiry.aside({ pageId, blockId: id, path: ['events', name] });
      return {
        rank: RANK.event,
        lines: [{ brief: `${name} of block ${quote(id)}${place} is still running.` }],
      };
    }),
  );
}

/** What a page shows now may have been stored wrongly some steps ago. */
function earlierWrites(inquiry: Inquiry): Lead[] {
  const inPages = runsOf(inquiry, false).flatMap(({ page, run }) =>
    run.actions.flatMap(({ calls }) =>
      calls.map((call) => ({
        pageId: page.evidence.pageId,
        call,
        by: `${run.eventName} of ${quote(run.blockId)}`,
        isLoad: isOpening(run),
        request: page.request(call.id),
      })),
    ),
  );
  const unloaded = inquiry.question.unloadedCalls.map((each) => ({
    ...each,
    by: 'a step',
    request: undefined,
  }));
  const writes = [...unloaded, ...inPages].filter(({ pageId, call }) => {
    const type = findItem(inquiry.index, { pageId, requestId: call.id })?.type ?? '';
    // Where its type does not say, a call that no page makes as it opens may be a write.
    const isLoad = inPages.some((other) => other.call.id === call.id && other.isLoad);
    return WRITING_TYPE.test(type) || !(isLoad || /Find|Aggregation|Get|Search/.test(type));
  });
  return writes
    .slice(-2)
    .reverse()
    .map(({ pageId, call, by, request }) => {
      const brief = `earlier, ${by} called ${nameOfCall(inquiry, pageId, call)}`;
      const rank = inquiry.question.verb === 'db' ? RANK.source : RANK.earlierWrite;
      return lead(rank, brief, `${brief}, which ${inquiry.exchange(call, 130)}`, request ?? call.id);
    });
}

/** An event of an earlier step that failed, and has not run since. A Validate is left out, since journeys fail those on purpose. */
function earlierFailure(inquiry: Inquiry, fresh: PageRun[]): Lead[] {
  const failed = runsOf(inquiry, false).findLast(
    ({ page, run }) =>
      run.actions.some(
        ({ id, outcome }) => outcome === 'failed' && page.actionOf(run, id)?.type !== 'Validate',
      ) &&
      !fresh.some(({ run: later }) => later.blockId === run.blockId && later.eventName === run.eventName),
  );
  return failed ? [{ ...runLead(inquiry, failed), rank: RANK.source - 1 }] : [];
}

export function eventLeads(inquiry: Inquiry): Lead[] {
  const fresh = runsOf(inquiry, true);
  const leads = fresh.map((each) => runLead(inquiry, each));
  // They share the rank of the likeliest, so that they stay in the order in which they ran.
  const rank = Math.max(...leads.map((each) => each.rank), RANK.source + 1);
  const told = leads.map((each, at) => (at < 3 || each.rank > RANK.opening ? { ...each, rank } : each));
  return [
    ...told,
    ...deadPress(inquiry, fresh),
    ...unfinished(inquiry),
    ...earlierFailure(inquiry, fresh),
    ...earlierWrites(inquiry),
  ];
}
