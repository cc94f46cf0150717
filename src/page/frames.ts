/** The page's frames. Each has its own copy of this script, which answers for it, whatever its origin. */

import type { Finding } from '../base/errors.js';
import { quote } from '../base/text/wording.js';
import { toJsonText } from '../base/values/plain.js';
import type { Notice, SettleLimits } from '../protocol/messages.js';
import { documentIn, isElement, isTag, matching, queryAll } from './dom.js';
import { sendToFrame } from './frame-channel.js';
import { isShown } from './visibility.js';

export interface Spellings {
  source: string;
  styled: string;
}

export interface FrameReport {
  whole: Spellings;
  /** The texts of its elements, and the names of its controls. */
  parts: Spellings[];
  busy: string[];
  /** It shows a server's error page or a PDF, or a frame inside it gave no answer. */
  isIncomplete: boolean;
}

/** What a frame's operation takes over from the step's. */
export interface Terms {
  timeoutMs: number;
  limits: SettleLimits;
  mayScroll: boolean;
  sweeps: 'none' | 'some' | 'all';
}

export interface FrameCall {
  /** Of a function that src/injected/frame-calls.ts knows. */
  name: string;
  /** Boxed, since a list in JSON cannot hold `undefined`. */
  given: { value?: unknown }[];
  terms: Terms;
}

export interface FrameAnswer<T = unknown> {
  value?: T;
  miss?: { finding: Finding; isUnanswerable: boolean };
  /** The function threw this, which is a fault of ours. */
  error?: string;
  notices: Notice[];
}

/** A look that never waits, and scrolls nothing. */
export const GLANCE: Terms = {
  timeoutMs: 0,
  limits: { busyMs: 0, requestMs: 0 },
  mayScroll: false,
  sweeps: 'none',
};

// Below the time after which the runner takes the page itself for hung.
const ANSWER_MS = 1000;
/** Work in a frame that has had no input counts until it is too old to be an action's. */
export const FRAME_WORK_MS = 3000;
const firstAskedAt = new WeakMap<Element, number>();
const reports = new WeakMap<Element, FrameReport>();
const woken = new WeakSet<Element>();
const told: Notice[] = [];

export const isFrame = (element: unknown): element is HTMLIFrameElement =>
  isTag(element, 'iframe') || (isElement(element) && element.localName === 'frame');

export const allFrames = (roots?: Element[]): HTMLIFrameElement[] =>
  (roots ? matching(roots, 'iframe, frame') : queryAll('iframe, frame')).filter(isFrame);

export const shownFrames = (roots?: Element[]): HTMLIFrameElement[] => allFrames(roots).filter(isShown);

export function describeFrame(frame: HTMLIFrameElement): string {
  const name = frame.title || frame.name || frame.id || frame.getAttribute('src')?.replace(/[?#].*/, '');
  return name ? `the frame ${quote(name, 60)}` : 'a frame';
}

/** Undefined when the frame gave no answer. */
export async function callFrame<T>(
  frame: HTMLIFrameElement,
  name: string,
  given: unknown[],
  terms: Terms,
  { isPatient = false } = {},
): Promise<FrameAnswer<T> | undefined> {
  const call: FrameCall = { name, given: given.map((value) => ({ value })), terms };
  const limitMs = Math.max(terms.timeoutMs, terms.limits.requestMs, 0) + ANSWER_MS;
  const text = await sendToFrame(frame, toJsonText(call), limitMs, isPatient);
  return text === undefined ? undefined : JSON.parse(text);
}

/** What a function of `FRAME_CALLS` gives in that frame. Undefined when it misses, or the frame gives no answer. */
export async function askFrame<T>(
  frame: HTMLIFrameElement,
  name: string,
  given: unknown[] = [],
  terms = GLANCE,
  how?: { isPatient?: boolean },
): Promise<T | undefined> {
  const answer = await callFrame<T>(frame, name, given, terms, how);
  told.push(...(answer?.notices ?? []));
  return answer?.value;
}

/** What frames have had to tell since this was last asked, such as their bad answers. */
export const takeFrameNotices = (): Notice[] => told.splice(0);

/** As of the last `readFrames`. Undefined when the frame gave no answer. */
export const reportOf = (frame: Element): FrameReport | undefined => reports.get(frame);

/** Until its own page has come, a frame holds an empty one. */
const awaitsItsPage = (frame: HTMLIFrameElement): boolean =>
  documentIn(frame)?.URL === 'about:blank' && (/^https?:/.test(frame.src) || Boolean(frame.srcdoc));

const isAsleep = (frame: HTMLIFrameElement): boolean =>
  frame.loading === 'lazy' && !woken.has(frame) && awaitsItsPage(frame);

/** A lazy frame only loads once somebody scrolls near it. This loads those, and leaves the page where it is. */
export function wakeFrames(frames: HTMLIFrameElement[]): boolean {
  const asleep = frames.filter(isAsleep);
  for (const frame of asleep) {
    woken.add(frame);
    frame.loading = 'eager';
  }
  return asleep.length > 0;
}

export const isUnread = (frame: Element): boolean => reportOf(frame)?.isIncomplete ?? true;

function isOnItsWay(frame: HTMLIFrameElement): boolean {
  if (!awaitsItsPage(frame) || isAsleep(frame)) return false;
  if (!firstAskedAt.has(frame)) firstAskedAt.set(frame, performance.now());
  // A download or a 204 leaves the frame empty for good.
  return performance.now() - (firstAskedAt.get(frame) ?? 0) < FRAME_WORK_MS;
}

export async function readFrames(): Promise<void> {
  await Promise.all(
    shownFrames().map(async (frame) => {
      const report = await askFrame<FrameReport>(frame, 'report');
      if (report) reports.set(frame, report);
      else reports.delete(frame);
    }),
  );
}

export const workInFrames = (): string[] =>
  shownFrames().flatMap((frame) => [
    ...(reportOf(frame)?.busy ?? []),
    ...(isOnItsWay(frame) ? ['a frame that is loading'] : []),
  ]);
