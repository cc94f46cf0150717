import { type Exchange, wentWell } from '../../../suite/report-types.js';
import { type Child, duration, h } from './dom.js';
import { count, requestLine, stepNumber } from './wording.js';

const MOST_IN_SIGHT = 12;

function requestRow(request: Exchange): HTMLElement {
  const { index, url, status, durationMs } = request;
  return h(
    'div',
    { class: 'request' },
    h('b', { class: wentWell(request) ? 'status good' : 'status bad' }, String(status)),
    h('span', { title: url }, requestLine(request)),
    h(
      'small',
      {},
      `${stepNumber(index).toLowerCase()}${durationMs === undefined ? '' : ` · ${duration(durationMs)}`}`,
    ),
  );
}

/** The latest, and every one that failed. The others are folded away. `leftOut` were not kept. */
export function requestRows(requests: Exchange[], leftOut: number): Child[] {
  const folded = requests.slice(0, -MOST_IN_SIGHT).filter(wentWell);
  return [
    leftOut > 0 && h('small', {}, `Not kept: ${count(leftOut, 'earlier request')} of this journey.`),
    folded.length > 0 &&
      h(
        'details',
        {},
        h('summary', {}, `${count(folded.length, 'earlier request')} that went well`),
        ...folded.map(requestRow),
      ),
    ...requests.filter((request) => !folded.includes(request)).map(requestRow),
  ].filter(Boolean);
}
