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
import { hadEffect, watchEffects } from '../page/effects.js';
import { fontsLoaded } from '../page/fonts.js';
import { readFrames } from '../page/frames.js';
import { addressContains, pageAddress, pageTitle } from '../page/location.js';
import { foundInstead, Miss } from '../page/miss.js';
import type { Operation, Probe } from '../page/operation.js';
import { doubtIfMisspelt, excerptOfState, explainMissingState, stateAt } from '../page/state.js';
import type { Target } from '../protocol/target.js';
import { readAllText, readEverywhere } from '../targets/absence.js';
import { blocksAt, boxOf, measureScene } from '../targets/boxes.js';
import { confirmOptions } from '../targets/check-options.js';
import { confirmProperty } from '../targets/check-property.js';
import { confirmValue, readShownValue } from '../targets/check-value.js';
import { click } from '../targets/click.js';
import { confirmGone, confirmNever } from '../targets/come-and-gone.js';
import { blockedMiss } from '../targets/controls.js';
import { confirmCount, countRows } from '../targets/counting.js';
import { drag } from '../targets/drag.js';
import { fill } from '../targets/fill.js';
import { findControl, findVisible } from '../targets/find.js';
import { openPopup } from '../targets/open-popup.js';
import { outline } from '../targets/outline/outline.js';
import { press } from '../targets/press.js';
import { readBlocked } from '../targets/read-control.js';
import { readText } from '../targets/read-text.js';
import { select } from '../targets/select.js';
import { doubtIfOldNotice, wasSighted } from '../targets/sightings.js';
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
  effects: { watch: watchEffects, had: hadEffect },
  showMail,
  press,
  fontsLoaded,
  targetFor,
  confirmProperty,
  blocksAt,
  reader,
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
    beginAction: () => operation.beginAction(),

    click: inStep(click),
    open: inStep(openPopup),
    upload: inStep(upload),
    fill: inStep(fill),
    drag: inStep(drag),
    type: inStep(typeAtFocus),
    select: inStep(select),

    findVisible: inStep(findVisible),
    doubtIfOldNotice: inStep(doubtIfOldNotice),
    doubtIfMisspelt: inStep(doubtIfMisspelt),
    confirmGone: inStep(confirmGone),
    confirmNever: inStep(confirmNever),
    confirmValue: inStep(confirmValue),
    readText: (target: Target, test: (text: string) => boolean, toTheEnd: boolean, wanted?: string) =>
      readText(target, test, operation, toTheEnd, wanted),
    readEverywhere: (target: Target, test: (text: string) => boolean, words?: string) =>
      readEverywhere(target, test, words, operation),
    readAllText: inStep(readAllText),
    readShownValue: inStep(readShownValue),
    readBlocked: inStep(readBlocked),
    countRows: inStep(countRows),
    confirmCount: inStep(confirmCount),
    confirmOptions: inStep(confirmOptions),
    boxOf: inStep(boxOf),
    measureScene: inStep(measureScene),
    findControl: inStep(findControl),
    outline: inStep(outline),
    audit: inStep(audit),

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
