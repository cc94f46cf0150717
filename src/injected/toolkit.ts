/**
 * What a step's in-page function is given. Such a function is sent as source, so it can use nothing else:
 * no import, and no global or built-in method either, since an app may have replaced those.
 */

import { signedInUser } from '../adapters/lowdefy/page-object.js';
import * as reader from '../adapters/lowdefy/reader.js';
import {
  confirmRequestFinished,
  confirmRequestIsDefined,
  sendRequest,
} from '../adapters/lowdefy/requests.js';
import { restore } from '../adapters/lowdefy/restore.js';
import type { Finding } from '../base/errors.js';
import { containsText, sameText } from '../base/text/matching.js';
import { explainDifference, firstDifference } from '../base/values/difference.js';
import { toPlain } from '../base/values/plain.js';
import { missIfErrorPage } from '../page/document-status.js';
import { queryAll } from '../page/dom.js';
import { fontsLoaded } from '../page/fonts.js';
import { hadEffectAnywhere, watchEffectsEverywhere } from '../page/frame-effects.js';
import { readFrames } from '../page/frames.js';
import { addressContains, pageAddress, pageTitle } from '../page/location.js';
import { foundInstead, Miss } from '../page/miss.js';
import type { Operation, Probe } from '../page/operation.js';
import { doubtIfMisspelt, excerptOfState, explainMissingState, stateAt } from '../page/state.js';
import { stillForMs } from '../page/stillness.js';
import { isShown } from '../page/visibility.js';
import { aimAtOffer, readOptions, survey, takeOptions } from '../survey/survey.js';
import { readAllText } from '../targets/absence.js';
import { actAnywhere, actAtFocus, checkAnywhere } from '../targets/anywhere.js';
import { blocksAt, boxOf, measureScene } from '../targets/boxes.js';
import { confirmOptions } from '../targets/check-options.js';
import { confirmProperty } from '../targets/check-property.js';
import { confirmText, confirmTextAbsent, confirmVisible } from '../targets/check-text.js';
import { confirmValue, readShownValue } from '../targets/check-value.js';
import { click } from '../targets/click.js';
import { confirmGone, confirmNever } from '../targets/come-and-gone.js';
import { blockedMiss } from '../targets/controls.js';
import { confirmCount, countRows } from '../targets/counting.js';
import { drag } from '../targets/drag.js';
import { fill } from '../targets/fill.js';
import { findControl } from '../targets/find.js';
import { openPopup } from '../targets/open-popup.js';
import { outline } from '../targets/outline/outline.js';
import { press } from '../targets/press.js';
import { readBlocked } from '../targets/read-control.js';
import { readScene } from '../targets/scene.js';
import { select } from '../targets/select.js';
import { wasSighted } from '../targets/sightings.js';
import { targetFor } from '../targets/target-for.js';
import { typeAtFocus } from '../targets/type-at-focus.js';
import { upload } from '../targets/upload.js';
import { audit } from './audit.js';
import { showMail } from './mail-view.js';

export type { Miss } from '../page/miss.js';
export type { Plan } from '../page/operation.js';

const helpers = {
  miss: (diagnose: () => string | Finding): Miss => new Miss(diagnose),
  found: foundInstead,
  missed: (result: unknown): result is Miss => result instanceof Miss,
  blockedMiss,
  missIfErrorPage,
  wasSighted,
  title: pageTitle,
  address: pageAddress,
  addressContains,
  state: { at: stateAt, excerpt: excerptOfState, explainMissing: explainMissingState },
  values: { firstDifference, explainDifference },
  text: { same: sameText, contains: containsText, lower: (text: string): string => text.toLowerCase() },
  effects: { watch: watchEffectsEverywhere, had: hadEffectAnywhere },
  showMail,
  fontsLoaded,
  asksForPassword: (): boolean => queryAll('input[type=password]').some(isShown),
  readGauges: (): string[] =>
    queryAll('progress, meter, [aria-valuenow]')
      .filter(isShown)
      .map((gauge) => gauge.getAttribute('aria-valuenow') ?? gauge.getAttribute('value') ?? ''),
  targetFor,
  confirmProperty,
  blocksAt,
  scene: () => readFrames().then(() => readScene()),
  reader,
};

/** Each runs in the document that its target is in, which may be a frame. */
const anywhere = {
  click: actAnywhere('click', 'press', click),
  open: actAnywhere('open', 'sight', openPopup),
  upload: actAnywhere('upload', 'content', upload),
  fill: actAnywhere('fill', 'content', fill),
  select: actAnywhere('select', 'content', select),
  drag: actAnywhere('drag', 'sight', drag, { takesTargets: true }),
  confirmOptions: actAnywhere('confirmOptions', 'content', confirmOptions, { isCheck: true }),
  press: actAtFocus<[string]>('press', press),
  type: actAtFocus('type', typeAtFocus),
  confirmVisible: checkAnywhere('confirmVisible', 'sight', confirmVisible),
  confirmText: checkAnywhere('confirmText', 'sight', confirmText),
  confirmTextAbsent: checkAnywhere('confirmTextAbsent', 'sight', confirmTextAbsent, { isOfEach: true }),
  confirmValue: checkAnywhere('confirmValue', 'content', confirmValue),
  readAllText: checkAnywhere('readAllText', 'sight', readAllText),
  readShownValue: checkAnywhere('readShownValue', 'content', readShownValue),
  readBlocked: checkAnywhere('readBlocked', 'press', readBlocked),
  countRows: checkAnywhere('countRows', 'content', countRows),
};

export function createToolkit(operation: Operation) {
  /** These functions all take the step's operation last. */
  const inStep =
    <Given extends unknown[], Result>(work: (...given: [...Given, Operation]) => Result) =>
    (...given: Given): Result =>
      work(...given, operation);
  return {
    ...helpers,
    until: <T>(probe: Probe<T>) => operation.until(() => readFrames().then(probe)),
    onceSettled: <T>(probe: Probe<T>) => operation.onceSettled(probe),
    settle: (options?: { includeTimers?: boolean }) => operation.settle(options),
    stillForMs: (leftMs: number) => stillForMs(performance.now() + leftMs, operation.limits),
    skipTime: () => operation.skipTime(),
    beginAction: () => operation.beginAction(),

    click: inStep(anywhere.click),
    open: inStep(anywhere.open),
    upload: inStep(anywhere.upload),
    fill: inStep(anywhere.fill),
    drag: inStep(anywhere.drag),
    type: inStep(anywhere.type),
    press: inStep(anywhere.press),
    select: inStep(anywhere.select),

    confirmVisible: inStep(anywhere.confirmVisible),
    doubtIfMisspelt: inStep(doubtIfMisspelt),
    confirmGone: inStep(confirmGone),
    confirmNever: inStep(confirmNever),
    confirmValue: inStep(anywhere.confirmValue),
    confirmText: inStep(anywhere.confirmText),
    confirmTextAbsent: inStep(anywhere.confirmTextAbsent),
    readAllText: inStep(anywhere.readAllText),
    readShownValue: inStep(anywhere.readShownValue),
    readBlocked: inStep(anywhere.readBlocked),
    countRows: inStep(anywhere.countRows),
    confirmCount: inStep(confirmCount),
    confirmOptions: inStep(anywhere.confirmOptions),
    boxOf: inStep(boxOf),
    measureScene: inStep(measureScene),
    findControl: inStep(findControl),
    outline: inStep(outline),
    audit: inStep(audit),
    survey: { take: survey, aim: aimAtOffer, readOptions: inStep(readOptions), takeOptions },

    lowdefy: {
      signedInUser: () => toPlain(signedInUser()),
      restore,
      sendRequest,
      confirmRequestIsDefined,
      confirmRequestFinished: inStep(confirmRequestFinished),
    },
  };
}

export type Toolkit = ReturnType<typeof createToolkit>;
