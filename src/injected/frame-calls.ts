/** What the document around a frame may call in it. Arguments and results are data, and the operation comes last. */

import { messageOf } from '../base/text/wording.js';
import { toJsonText } from '../base/values/plain.js';
import { takeAskedDownloads } from '../page/download-links.js';
import { hadEffectAnywhere, watchEffectsEverywhere } from '../page/frame-effects.js';
import { settleForParent } from '../page/frame-settling.js';
import { type FrameAnswer, type FrameCall, takeFrameNotices } from '../page/frames.js';
import { framework } from '../page/framework.js';
import { takeLateErrors } from '../page/late-errors.js';
import { Miss, Unanswerable } from '../page/miss.js';
import { takeBadAnswers } from '../page/network.js';
import { forgetLastLook, Operation, type Plan } from '../page/operation.js';
import type { Patience } from '../page/settle.js';
import { reviveListeners } from '../page/window-listeners.js';
import { LEAVING } from '../protocol/messages.js';
import { confirmHidden } from '../targets/absence.js';
import { RUN_IN_FRAMES } from '../targets/anywhere.js';
import { boxesOf, boxOf, wholeBoxOf } from '../targets/boxes.js';
import { countEverywhere } from '../targets/counting.js';
import { learnOfBlock } from '../targets/frame-absence.js';
import { beginPlan, dropPlan, resumePlan } from '../targets/frame-relay.js';
import { explain, survey } from '../targets/frame-search.js';
import { rememberNavigationBars } from '../targets/layers.js';
import { describeElements } from '../targets/outline/elements.js';
import { takeSightings, watchForParent } from '../targets/sightings.js';
import { reportOnFrame } from './frame-report.js';
import { createToolkit } from './toolkit.js';

const FRAME_CALLS: Record<string, (...given: never[]) => unknown> = {
  report: reportOnFrame,
  describeElements,
  survey,
  explain,
  learnOfBlock,
  confirmHidden,
  countEverywhere,
  boxOf,
  wholeBoxOf,
  boxesOf,
  watchEffects: watchEffectsEverywhere,
  hadEffect: hadEffectAnywhere,
  watch: watchForParent,
  begin(name: string, given: unknown[], operation: Operation) {
    return beginPlan(runFromToolkit(name, given, operation) as Plan, operation);
  },
  resume: resumePlan,
  drop: dropPlan,
  beginAction(operation: Operation) {
    rememberNavigationBars();
    operation.beginAction();
  },
  async settle(patience: Patience, hasHadInput: boolean, { notices }: Operation) {
    const settled = await settleForParent(patience, hasHadInput);
    const sightings = takeSightings({ isLeaving: settled.busy.includes(LEAVING) });
    notices.push(
      ...framework.takeProblems(),
      ...takeBadAnswers(),
      ...takeLateErrors(),
      ...sightings,
      ...takeAskedDownloads(),
    );
    return settled;
  },
};

function runFromToolkit(name: string, given: unknown[], operation: Operation): unknown {
  if (!RUN_IN_FRAMES.has(name)) throw new Error(`A frame has no function "${name}".`);
  return Reflect.get(createToolkit(operation), name)(...given);
}

/** `sent` is a `FrameCall`, and the result a `FrameAnswer`, both as JSON. */
export async function answerParent(sent: string): Promise<string> {
  const { name, given, terms }: FrameCall = JSON.parse(sent);
  const operation = Operation.under(terms);
  const answer: FrameAnswer = { notices: operation.notices };
  try {
    reviveListeners();
    forgetLastLook();
    const values = given.map(({ value }) => value);
    const listed = FRAME_CALLS[name];
    const result = await (listed
      ? listed(...([...values, operation] as never[]))
      : runFromToolkit(name, values, operation));
    if (result instanceof Miss) throw result;
    answer.value = result;
  } catch (error) {
    if (error instanceof Miss)
      answer.miss = { finding: error.explain(), isUnanswerable: error instanceof Unanswerable };
    else answer.error = messageOf(error);
  }
  answer.notices.push(...takeFrameNotices());
  return toJsonText(answer);
}
