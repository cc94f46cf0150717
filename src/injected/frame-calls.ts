/** What the document around a frame may call in it. Arguments and results are data, and the operation comes last. */

import { messageOf } from '../base/text/wording.js';
import { toJsonText } from '../base/values/plain.js';
import { settleForParent } from '../page/frame-settling.js';
import { type FrameAnswer, type FrameCall, takeFrameNotices } from '../page/frames.js';
import { framework } from '../page/framework.js';
import { takeLateErrors } from '../page/late-errors.js';
import { Miss, Unanswerable } from '../page/miss.js';
import { takeBadAnswers } from '../page/network.js';
import { forgetLastLook, Operation } from '../page/operation.js';
import type { Patience } from '../page/settle.js';
import { LEAVING } from '../protocol/messages.js';
import { rememberNavigationBars } from '../targets/layers.js';
import { describeElements } from '../targets/outline/elements.js';
import { takeSightings } from '../targets/sightings.js';
import { reportOnFrame } from './frame-report.js';

const FRAME_CALLS: Record<string, (...given: never[]) => unknown> = {
  report: reportOnFrame,
  describeElements,
  beginAction(operation: Operation) {
    rememberNavigationBars();
    operation.beginAction();
  },
  async settle(patience: Patience, hasHadInput: boolean, { notices }: Operation) {
    const settled = await settleForParent(patience, hasHadInput);
    const sightings = takeSightings({ isLeaving: settled.busy.includes(LEAVING) });
    notices.push(...framework.takeProblems(), ...takeBadAnswers(), ...takeLateErrors(), ...sightings);
    return settled;
  },
};

/** `sent` is a `FrameCall`, and the result a `FrameAnswer`, both as JSON. */
export async function answerParent(sent: string): Promise<string> {
  const { name, given, terms }: FrameCall = JSON.parse(sent);
  const operation = Operation.under(terms);
  const answer: FrameAnswer = { notices: operation.notices };
  try {
    forgetLastLook();
    const values = [...given.map(({ value }) => value), operation] as never[];
    const result = await FRAME_CALLS[name]?.(...values);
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
