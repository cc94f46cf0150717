/** What is broken, as one step shows it. */

import type { StepReview } from '../authoring/reviewed-run.js';
import { quote } from '../base/text/wording.js';
import type { PausedRequest } from '../browser/interception.js';
import { hasPage } from '../lowdefy/config/find.js';
import { pageNamedBy } from '../lowdefy/pages-reached.js';
import { pageIdAt, pageUrl } from '../lowdefy/routes.js';
import type { Remark } from '../protocol/messages.js';
import type { Step } from '../steps/index.js';
import type { Site } from './site.js';
import { describeOffer, type Trial } from './trials.js';

const KINDS_BY_SOURCE = {
  request: 'failed-request',
  action: 'failed-action',
  operator: 'operator-error',
  block: 'crashed-block',
  script: 'uncaught-error',
} as const;

export interface Fault {
  kind:
    | (typeof KINDS_BY_SOURCE)[keyof typeof KINDS_BY_SOURCE]
    | 'broken-page'
    | 'broken-link'
    | 'dead-control'
    | 'never-settles';
  /** The same for one cause, wherever it shows. */
  cause: string;
  message: string;
  /** It fails while the fault is there. */
  check: Step;
  /** What a remark must be about for a run to show this same fault. */
  signature?: string;
}

/** Where a step was taken, and with what. With no trial, a page was opened. */
export interface Attempted {
  site: Site;
  url: string;
  trial?: Trial;
}

const HEALTHY: Step = { expect: { healthy: true } };
/** How servers say no to what was entered. */
const REFUSAL = /status (code )?4(00|09|22|29)\b|\bE11000\b|duplicate key/i;
const NOT_FOUND = /^\W*(error )?404\b|\b(page|route) (was )?(not|could not be) found\b|^not found\W*$/i;

export const signatureOf = ({ kind, source, message }: Remark): string =>
  source ? `${source.kind} ${source.id.replace(/\d+/g, '#')}` : kind === 'unsettled' ? kind : message;

function doing({ trial }: Attempted): string {
  if (!trial) return 'As the page opens';
  return trial.option === undefined
    ? `After ${describeOffer(trial.offer)}`
    : `After ${quote(trial.option)} in ${describeOffer(trial.offer)}`;
}

/** Values that we made up may well be turned down. That is meant where the app has words for it, or has no config to ask. */
export function isRefusal({ message }: Remark, { site, trial }: Attempted): boolean {
  const hasEntered = trial?.inputKeys !== undefined || trial?.kind === 'input';
  return hasEntered && REFUSAL.test(message) && (!site.index || trial.hints?.expectsFailure === true);
}

export function faultsOfRemarks({ remarks, scene }: StepReview, attempted: Attempted): Fault[] {
  const { site, url, trial } = attempted;
  // What throws after a call has failed is that failure once more.
  const hasFailedCall = remarks.some(({ source }) => source?.kind === 'request' || source?.kind === 'action');
  return remarks.flatMap((remark): Fault[] => {
    const { kind, source, about } = remark;
    const common = {
      message: `${doing(attempted)}: ${remark.message}`,
      check: HEALTHY,
      signature: signatureOf(remark),
    };
    if (kind === 'unsettled')
      return [{ ...common, kind: 'never-settles', cause: `busy ${site.kindOfPage(scene.url)}` }];
    if (kind !== 'app-error' || isRefusal(remark, attempted) || (hasFailedCall && source?.kind === 'script'))
      return [];
    const id = /^Request "(.*)"$/.exec(source?.id ?? '')?.[1];
    const blockId = source?.kind === 'action' ? / of block "(.*)"$/.exec(source.id)?.[1] : undefined;
    const ref = about ?? { requestId: id, blockId };
    const isPlaced = source?.kind !== 'script' && (source?.kind !== 'request' || id !== undefined);
    const place = isPlaced
      ? (site.placeOf(scene.url, ref) ??
        site.placeOf(url, ref) ??
        trial?.hints?.place ??
        site.kindOfPage(url))
      : '';
    return [
      { ...common, kind: KINDS_BY_SOURCE[source?.kind ?? 'script'], cause: `${common.signature} ${place}` },
    ];
  });
}

/** The page that a Lowdefy app was asked for, before it went on to its 404 page. */
function pageAskedFor(site: Site, passed: PausedRequest[]): string | undefined {
  const ids = passed
    .filter(
      ({ method, type, url }) =>
        method === 'GET' && ['document', 'fetch', 'xhr'].includes(type) && site.holds(url),
    )
    .map(({ url }) => pageNamedBy(pageIdAt(site.url, url) ?? ''));
  return ids.find((id) => !/^(404$|api\/|_next\/)/.test(id));
}

/** `status` is that of the document that the step led to. */
export function brokenLink(
  { scene }: StepReview,
  { site, url, trial }: Attempted,
  status: number,
  passed: PausedRequest[],
): Fault | undefined {
  const landed = site.pageIdAt(scene.url);
  // A form's page may rightly know nothing of the values that we made up.
  if (!site.index && (trial?.inputKeys || trial?.kind === 'input')) return undefined;
  if (!trial || landed === undefined || landed === site.pageIdAt(url)) return undefined;
  const broken = (target: string, check: Step): Fault => ({
    kind: 'broken-link',
    cause: `link ${trial.hints?.place ?? ''} ${target}`,
    message: `${describeOffer(trial.offer)} leads to ${quote(target)}, which is no page of the app.`,
    check,
  });
  const heading = scene.texts.find(({ kind, text }) => kind === 'heading' && NOT_FOUND.test(text));
  const href = trial.offer.kind === 'press' ? trial.offer.href : undefined;
  if (landed === '404') {
    const asked = (href && site.pageIdAt(href)) ?? pageAskedFor(site, passed);
    // Lowdefy also goes there from a page that the person may not open.
    const isMissing =
      asked !== undefined &&
      asked !== '404' &&
      (scene.isLowdefy ? hasPage(site.index, site.url, pageUrl(site.url, asked)) === false : true);
    return isMissing ? broken(asked, { expect: { url: { matches: '^(?!.*/404\\b)' } } }) : undefined;
  }
  if (site.pageAt(scene.url)) return undefined;
  if ((status === 404 || status === 410) && !scene.isLowdefy) return broken(landed, HEALTHY);
  return heading && broken(landed, { expect: { hidden: { role: 'heading', text: heading.text } } });
}

export const brokenPage = ({ site, url }: Attempted, why: string): Fault => ({
  kind: 'broken-page',
  cause: `page ${site.kindOfPage(url)}`,
  message: `The page does not open: ${why}`,
  check: HEALTHY,
});

export const HAS_EFFECT: Step = { expect: { effect: true } };

export const deadControl = ({ id, offer }: Trial): Fault => ({
  kind: 'dead-control',
  cause: `dead ${id.replace(/ (empty|filled) form$/, '')}`,
  message: `A click on ${describeOffer(offer)} does nothing: the page, its state and its address stay as they were, and no call is made.`,
  check: HAS_EFFECT,
});
