/** From an intent to the steps that repeat it. */

import { DomUtils, parseDocument } from 'htmlparser2';
import { type PinnedStep, REMOVES, shortest } from '../authoring/draft.js';
import { codeIn, queryFor } from '../authoring/mail-steps.js';
import { normalise } from '../base/text/matching.js';
import type { Change } from '../changes/change.js';
import { shows } from '../changes/sight-changes.js';
import { pageIdAt } from '../lowdefy/routes.js';
import type { Mail } from '../mail/mail.js';
import type { ClickAim, Intent, Pointed } from '../protocol/recording.js';
import type { Step } from '../steps/index.js';

export interface StepSources {
  appUrl: string;
  /** Those that had come by then. */
  mails: readonly Mail[];
  /** The path by which a journey finds a file that was uploaded. */
  pathOf(file: { name: string; base64: string }): string;
}

const click = (aim: ClickAim): Step => ({ click: shortest(aim) });

/** A link from a mail has another token in each run, so the journey follows it from the mail. */
function followMail(url: string, mails: readonly Mail[]): Step[] | undefined {
  const mail = mails.findLast(({ linkedText = '', text }) => `${linkedText} ${text}`.includes(url));
  if (!mail) return undefined;
  const link = DomUtils.findOne(
    ({ attribs }) => attribs.href === url,
    parseDocument(mail.html ?? '').children,
  );
  const text = link ? normalise(DomUtils.textContent(link)) : '';
  const lastingPart = url.replace(/[?#].*|[^/]*\d[^/]*$/, '').replace(/^\w+:\/\/[^/]+/, '');
  return [
    { email: queryFor(mail) },
    click(text && !text.includes('://') ? { text } : { containing: lastingPart }),
  ];
}

function goTo(url: string, { appUrl, mails }: StepSources): Step[] {
  const isInApp = URL.canParse(url) && new URL(url).origin === new URL(appUrl).origin;
  const id = isInApp ? pageIdAt(appUrl, url) : undefined;
  if (id === undefined) return followMail(url, mails) ?? [];
  const { searchParams, hash } = new URL(url);
  const pageId = (id || '/') + hash;
  return (
    followMail(url, mails) ?? [
      { goto: searchParams.size > 0 ? { pageId, urlQuery: Object.fromEntries(searchParams) } : pageId },
    ]
  );
}

function stepsOf(intent: Intent, around: StepSources): Step[] {
  switch (intent.kind) {
    case 'click':
      return [click(intent.aim)];
    case 'open':
      return [{ open: shortest(intent.aim) }];
    case 'clear':
      return [{ clear: shortest(intent.aim) }];
    case 'fill': {
      const fromEmail = around.mails.map((mail) => codeIn(mail, intent.value)).findLast(Boolean);
      const isCode =
        fromEmail && /code|otp|token|\bpin\b|verif/i.test(`${intent.label} ${intent.aim.blockId}`);
      return [{ fill: { ...intent.aim, ...(isCode ? { fromEmail } : { value: intent.value }) } }];
    }
    case 'select':
      return [{ select: { ...intent.aim, value: intent.value } }];
    case 'press':
      return [{ press: intent.key }];
    case 'drag':
      return [{ drag: { ...intent.aim, to: shortest(intent.to) } }];
    case 'upload': {
      const paths = intent.files.map(around.pathOf);
      return [{ upload: { ...intent.aim, files: paths.length > 1 ? paths : (paths[0] as string) } }];
    }
    case 'goto':
      return goTo(intent.url, around);
    case 'back':
      return [{ back: true }];
    case 'reload':
      return [{ reload: true }];
  }
}

/** With no pins yet. */
export function toSteps(intent: Intent, around: StepSources): PinnedStep[] {
  const { count, button, dialog } = intent.kind === 'click' ? intent.aim : ({} as ClickAim);
  const how = JSON.parse(JSON.stringify({ count, button, dialog }));
  // A row that is gone has been removed, and the one in its place must not follow it.
  const fallback =
    intent.kind === 'click' && intent.byPlace && !REMOVES.test(intent.label ?? '')
      ? click({ ...intent.byPlace, ...how })
      : undefined;
  return stepsOf(intent, around).map((step) => ({ step, pins: [], label: intent.label, fallback }));
}

export function toCheck(pointed: Pointed): Change {
  if (pointed.kind === 'text') return shows(pointed.seen);
  if (pointed.kind === 'value') return { expect: { value: { ...pointed.aim, equals: pointed.equals } } };
  return {
    expect:
      pointed.kind === 'visible' ? { visible: shortest(pointed.aim) } : { disabled: shortest(pointed.aim) },
  };
}
