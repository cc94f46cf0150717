/** Texts that are both shown and searched. */

import type { Exchange, Status } from '../../../suite/report-types.js';
import type { JourneyView, StepView } from '../data.js';

export const LABELS: Record<Status, string> = {
  passed: 'Pass',
  failed: 'Fail',
  flaky: 'Flaky',
  invalid: 'Invalid',
  'not-run': 'Not run',
  skipped: 'Skip',
};

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;
export const stepNumber = (index: number): string => (index < 0 ? 'Opening' : `Step ${index}`);
export const stepHeading = ({ verb, detail }: StepView): string => `${verb} ${detail}`;
export const requestLine = ({ method, url }: Exchange): string =>
  `${method} ${url.replace(/^https?:\/\/[^/]+/, '')}`;

/** All that the journey shows once it is open, in lower case. */
export function wordsOf(journey: JourneyView): string {
  const { name, place, status, headline, remarks, steps, failure, warnings, requests, mails, state, links } =
    journey;
  return [
    [name, place, LABELS[status], headline, state, remarks],
    steps.map((step) => [stepHeading(step), step.person, step.url]),
    failure && [
      failure.place,
      failure.expected,
      failure.actual,
      failure.blockLocation,
      failure.notes,
      failure.leads,
    ],
    warnings.map(({ kind, message }) => [kind, message]),
    requests.map((request) => `${request.status} ${requestLine(request)}`),
    mails.map(({ to, subject, text }) => [to, subject, text]),
    links.map((link) => link.name),
  ]
    .flat(3)
    .join('\n')
    .toLowerCase();
}
