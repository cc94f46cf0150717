/** The entry of the script that every page gets before its own. */

import { watchTypedText } from '../adapters/aria/typed-text.js';
import { ADAPTERS } from '../adapters/index.js';
import { lowdefyApp } from '../adapters/lowdefy/index.js';
import { toJsonText } from '../base/values/plain.js';
import { watchAnimationFrames } from '../page/animation-frames.js';
import { watchCanvases } from '../page/canvas.js';
import { adoptShadowRoot, elementAt, focusedElement, watchShadowRoots } from '../page/dom.js';
import { takeAskedDownloads, watchDownloadLinks } from '../page/download-links.js';
import { isInFrame, openChannel } from '../page/frame-channel.js';
import { takeFrameNotices } from '../page/frames.js';
import { framework } from '../page/framework.js';
import { installGuard, releaseGuards, takeAstray } from '../page/guard.js';
import { takeLateErrors, watchLateErrors } from '../page/late-errors.js';
import { useLookout } from '../page/lookout.js';
import { Miss } from '../page/miss.js';
import { takeBadAnswers, watchFetch, watchXhr } from '../page/network.js';
import { watchNews } from '../page/news.js';
import { forgetLastLook, Operation, type Plan } from '../page/operation.js';
import { options } from '../page/options.js';
import { retire, watchLeaving } from '../page/retire.js';
import { watchDocument } from '../page/settle.js';
import { watchSlowCalls } from '../page/slow-calls.js';
import { watchStillness } from '../page/stillness.js';
import { watchStreams } from '../page/streams.js';
import { watchHistory, watchMessages, watchTimers } from '../page/timers.js';
import { nextFrame, nextTurn } from '../page/turns.js';
import {
  BRIDGE,
  type BridgeRequest,
  FILE_INPUT,
  LEAVING,
  type Move,
  type Outcome,
  type Reply,
} from '../protocol/messages.js';
import { useAdapters } from '../targets/adapter.js';
import { blocksAround } from '../targets/dialog-owner.js';
import { rememberNavigationBars } from '../targets/layers.js';
import { keepWatching, sightings, takeSightings } from '../targets/sightings.js';
import { answerParent } from './frame-calls.js';
import { createToolkit, type Toolkit } from './toolkit.js';

let action: { operation: Operation; plan: Plan } | undefined;

type Work = () => Promise<Outcome>;

/** Work that has asked the runner a question, and goes on with its answer. */
let suspended:
  | { operation: Operation; outcome: Promise<Outcome>; answer(isQuiet: boolean): void }
  | undefined;

/** How the work ends; or, sooner, its question. */
function outcomeOrQuestion(operation: Operation | undefined, work: Work): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    // The work may ask at once, so it starts after `isQuietOutside` is set.
    const outcome = Promise.resolve()
      .then(work)
      .catch((error): Outcome => {
        if (!(error instanceof Miss)) throw error;
        return { status: 'failed', finding: { ...error.explain(), endedEarly: operation?.hasEndedEarly } };
      });
    outcome.then(resolve, reject);
    if (operation)
      operation.isQuietOutside = () =>
        new Promise((answer) => {
          suspended = { operation, outcome, answer };
          resolve({ status: 'still' });
        });
  });
}

async function reply(operation: Operation | undefined, work: Work): Promise<string> {
  const outcome = await outcomeOrQuestion(operation, work);
  // Mid-action, a request may have its status and not yet its error.
  const notices = [
    ...(operation?.notices.splice(0) ?? []),
    ...takeFrameNotices(),
    ...(outcome.status === 'move' || outcome.status === 'still'
      ? []
      : [...framework.takeProblems(), ...takeBadAnswers(), ...takeLateErrors()]),
    ...takeAskedDownloads(),
    ...takeSightings({ isLeaving: outcome.status === 'done' && outcome.busy?.includes(LEAVING) === true }),
  ];
  return toJsonText({ ...outcome, notices } satisfies Reply);
}

function noticeReached(move: Move, operation: Operation): void {
  const element =
    'x' in move
      ? elementAt(move)
      : move.kind === 'files'
        ? Reflect.get(window, FILE_INPUT)
        : focusedElement();
  for (const blockId of blocksAround(element))
    operation.notice({ kind: 'reached', pageId: framework.pageId(), blockId });
}

let isNewPage = true;

async function prepare(sent: string): Promise<{ operation: Operation; argument: unknown }> {
  const { argument, timeoutMs, limits, watching }: BridgeRequest = JSON.parse(sent);
  const operation = new Operation(timeoutMs, limits);
  const page = { isNewPage };
  isNewPage = false;
  forgetLastLook();
  await keepWatching(watching, page);
  return { operation, argument };
}

const bridge = {
  retire,
  answerParent,
  nextTurn,
  nextFrame,
  adoptShadowRoot,

  /** Runs `code` once. `sent` is a `BridgeRequest` as JSON. */
  async call(code: (page: Toolkit, argument: unknown) => unknown, sent: string): Promise<string> {
    const { operation, argument } = await prepare(sent);
    return reply(operation, async () => {
      const value = await code(createToolkit(operation), argument);
      return { status: 'done', value, busy: operation.busy };
    });
  },

  /** Starts an action, and gives its first move. */
  async begin(code: (page: Toolkit, argument: unknown) => Plan, sent: string): Promise<string> {
    // Whatever is here before an action is not its doing.
    isNewPage = false;
    const { operation, argument } = await prepare(sent);
    rememberNavigationBars();
    action = { operation, plan: code(createToolkit(operation), argument) };
    return bridge.resume();
  },

  /** Answers the question of a `still` reply. `moveClocks` comes when the page is about to skip time. */
  goOn(isQuietOutside: boolean, moveClocks?: () => void): Promise<string> {
    moveClocks?.();
    const asking = suspended;
    suspended = undefined;
    asking?.answer(isQuietOutside);
    return reply(asking?.operation, async () => asking?.outcome ?? { status: 'lost', astray: false });
  },

  /** Gives the action's next move, or settles the page when it has no more. */
  resume(): Promise<string> {
    const current = action;
    releaseGuards();
    return reply(current?.operation, async () => {
      if (!current) return { status: 'lost', astray: takeAstray() };
      const { operation, plan } = current;
      operation.resume();
      const next = await plan.next();
      operation.beginAction();
      if (next.done) return { status: 'done', busy: operation.busy ?? (await operation.settle()) };
      operation.busy = undefined;
      if (options.coverage) noticeReached(next.value, operation);
      return { status: 'move', move: next.value };
    });
  },
};

if (!(BRIDGE in window)) {
  Object.defineProperty(window, BRIDGE, { value: bridge });
  useAdapters(ADAPTERS, lowdefyApp);
  useLookout(sightings);
  openChannel(answerParent);
  watchShadowRoots();
  watchCanvases();
  watchTypedText();

  watchTimers();
  watchFetch();
  watchStreams();
  watchXhr();
  // A press that the page aims at a frame as a whole is not known inside it.
  installGuard(options.unattended && !isInFrame);
  watchLeaving();
  watchDownloadLinks();
  watchDocument();
  watchMessages();
  watchHistory();
  watchAnimationFrames();
  watchSlowCalls();
  watchLateErrors();
  watchNews();
  watchStillness();
}
