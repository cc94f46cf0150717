/** From a failed step and what the page holds, to the places in the app's config that may have caused it. */
import { idFits } from '../../protocol/lowdefy/ids.js';
import { DataFlow } from './data-flow.js';
import { eventLeads, isOpening, runsOf } from './events.js';
import type { Inquiry } from './inquiry.js';
import { type Lead, lead, RANK } from './lead.js';
import { looseEndsOf } from './loose-ends.js';
import type { Block, PageModel } from './page-model.js';
import { withPlace } from './places.js';
import { overlaps } from './reads.js';
import { unvalidated } from './sent-inputs.js';
import { holdersOfText, missingBlock, unusable } from './target.js';

const MOST_FROM_ELSEWHERE = 2;
/** The checks that are about the server, and not about what is shown. */
const SERVER_VERBS = ['calls', 'db', 'email'];

function aboutBlock(inquiry: Inquiry, flow: DataFlow, block: Block, liveId: string): Lead[] {
  const { page } = block;
  flow.fromBlock(block, 0);
  const values = inquiry.values(block.reads, block, liveId);
  const name = inquiry.name(block);
  const inside = page.inside(block);
  for (const inner of inside) flow.fromBlock(inner, 1);
  // A check on a card or a list is about what its blocks show.
  const hidden = inside.filter(
    ({ id, parentId = '' }) => page.live(id)?.isInvisible && !page.live(parentId)?.isInvisible,
  );
  return [
    ...unusable(inquiry, block, liveId, RANK.unusable),
    ...(values ? [lead(RANK.target, `${name} reads data`, `${name} reads ${values}`, block)] : []),
    ...hidden.slice(0, 2).flatMap((inner) => unusable(inquiry, inner, liveId, RANK.earlierWrite)),
  ];
}

/** Starts from the step's block, state path, requests or text. */
function aboutTarget(inquiry: Inquiry, flow: DataFlow, page: PageModel): Lead[] {
  const { verb, blockId, statePath, requestIds, texts } = inquiry.question;
  const leads: Lead[] = [];
  for (const id of requestIds) {
    const request = [page, ...inquiry.pages].map((each) => each.request(id)).find(Boolean);
    if (request) flow.fromRequest(request, 0);
  }
  if (statePath !== undefined) {
    flow.fromState(page, statePath, 0);
    for (const input of page.inputsAt(statePath).slice(0, 2))
      leads.push(
        ...unusable(inquiry, input, statePath, RANK.unusable),
        lead(RANK.source, `that state is the value of ${inquiry.name(input)}`, undefined, input),
      );
  }
  const block = page.block(blockId);
  if (block) return [...leads, ...aboutBlock(inquiry, flow, block, blockId ?? '')];
  if (blockId !== undefined) {
    // What still reads a renamed input is a loose end.
    for (const part of page.parts) {
      const reads = part.reads.filter(
        ({ operator, key }) => operator === '_state' && key && overlaps(key, blockId),
      );
      if (reads.length > 0) flow.fromReads(part, reads, 1);
    }
    return page.blocks.length > 0 ? missingBlock(inquiry, page, blockId) : [];
  }
  if (texts.length === 0 || statePath !== undefined || SERVER_VERBS.includes(verb) || verb === 'url')
    return leads;
  const holders = holdersOfText(inquiry, page);
  for (const part of holders.parts) {
    if (part.kind === 'block') leads.push(...aboutBlock(inquiry, flow, part, ''));
    else flow.fromReads(part, part.reads, 1);
  }
  if (holders.isExact) return [...leads, ...holders.leads];
  // The text may be data, which any block could have shown.
  for (const each of page.blocks) if (!page.live(each.id)?.isInvisible) flow.fromBlock(each, 3);
  return [...leads, ...holders.leads];
}

/** Starts from what the last action step ran. */
function aboutEvents(inquiry: Inquiry, flow: DataFlow): Lead[] {
  const leads: Lead[] = [];
  for (const { page, run } of runsOf(inquiry, true)) {
    const requests = run.actions.flatMap(({ calls }) => calls.flatMap(({ id }) => page.request(id) ?? []));
    const actions = run.actions.flatMap(({ id, outcome }) =>
      outcome === 'never reached' ? [] : (page.actionOf(run, id) ?? []),
    );
    for (const part of [...actions, ...requests]) {
      flow.reached.add(part);
      const rank = isOpening(run) ? RANK.source : RANK.looseEnd - 5;
      leads.push(...looseEndsOf(inquiry, part, part.reads, run.blockId).map((words) => lead(rank, words)));
    }
    if (!isOpening(run)) leads.push(...unvalidated(inquiry, requests));
  }
  return [...eventLeads(inquiry), ...leads];
}

/** Requests are few and do the most harm, so each is looked at, on every page that was shown. */
function elsewhere(inquiry: Inquiry, flow: DataFlow): Lead[] {
  const lastUsed = (page: PageModel): number => page.evidence.runs.at(-1)?.startedAt ?? 0;
  return inquiry.pages
    .toSorted((a, b) => lastUsed(b) - lastUsed(a))
    .flatMap(({ requests }) => requests)
    .filter(
      (request) =>
        !flow.reached.has(request) && (request.lastCall || !request.page.callersOf(request)?.length),
    )
    .flatMap((request) => looseEndsOf(inquiry, request, request.lastCall ? request.reads : []))
    .slice(0, MOST_FROM_ELSEWHERE)
    .map((words) => lead(RANK.earlierWrite + 1, words));
}

function faults(inquiry: Inquiry, flow: DataFlow): Lead[] {
  const reached = [...flow.reached].filter(({ kind }) => kind === 'block');
  return inquiry.evidence.faults.map(({ message, about }) => ({
    rank: reached.some(({ id }) => idFits(id, about.blockId ?? '')) ? RANK.fault : RANK.elsewhere,
    lines: [{ brief: withPlace(message, inquiry.index, about) }],
  }));
}

/** `said` is what the failure says already. */
export function findLeads(inquiry: Inquiry, said: string): Lead[] {
  const flow = new DataFlow(inquiry, inquiry.question.blockId);
  const leads = [
    ...(inquiry.shown ? aboutTarget(inquiry, flow, inquiry.shown) : []),
    ...aboutEvents(inquiry, flow),
    ...elsewhere(inquiry, flow),
    ...faults(inquiry, flow),
    ...flow.leads,
  ];
  // Beside a sure cause, what is only suspect is noise.
  const least = leads.some(({ rank }) => rank === RANK.stoppedEvent || rank === RANK.fault)
    ? RANK.source - 3
    : 0;
  return leads.filter(({ rank, lines }) => rank >= least && !said.includes(lines[0]?.brief ?? ''));
}
