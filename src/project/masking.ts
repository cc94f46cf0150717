/** Keeps passwords and `_env` values out of results. Our own keys, statuses and paths are left as they are. */
import type { Secrets } from '../base/text/secrets.js';
import { MASK } from '../base/text/wording.js';
import { isRecord } from '../base/values/plain.js';
import type { Change } from '../changes/change.js';
import type { Failure, JourneyResult, StepResult } from '../runner/result.js';

const PASSWORD_ID = /passw(or)?d|passphrase|pwd|(?<![a-z])(pw|pass|pin|secret)(?![a-z])/i;

/** A `fill` that never reached its input cannot tell if that takes a password, so the target's name or an earlier step decides. */
export function addUntypedPasswords(steps: StepResult[], secrets: Secrets): void {
  const known = new Set<string>();
  let lastAim = '';
  for (const { step, status } of steps) {
    // `type` goes where the step before it left the focus.
    if ('type' in step && status !== 'ok' && PASSWORD_ID.test(lastAim)) secrets.add(String(step.type));
    if ('click' in step || 'clear' in step) lastAim = JSON.stringify(step);
    if (!('fill' in step)) continue;
    const { blockId, label, css, text, near, containing, value = '' } = step.fill;
    const name = [blockId, label, css, text, near, containing].join(' ');
    lastAim = name;
    if (status === 'ok' && secrets.has(String(value))) known.add(name);
    if (status !== 'ok' && (known.has(name) || PASSWORD_ID.test(name))) secrets.add(String(value));
  }
}

export function maskStep(result: StepResult, secrets: Secrets): StepResult {
  return { ...result, step: secrets.hideIn(result.step) };
}

export function maskFailure(failure: Failure, secrets: Secrets): Failure {
  return {
    ...failure,
    step: secrets.hideIn(failure.step),
    expected: secrets.hideIn(failure.expected, true),
    actual: secrets.hideIn(failure.actual, true),
    message: secrets.hide(failure.message),
  };
}

/** A check of a masked value could never hold. A payload is matched in part, so it only loses that key. */
function withoutMasked(change: Change): Change[] {
  const isMasked = (value: unknown): boolean => JSON.stringify(value).includes(MASK);
  const kept = (value: unknown): unknown =>
    isRecord(value)
      ? Object.fromEntries(
          Object.entries(value)
            .map(([key, child]) => [key, kept(child)])
            .filter((entry) => !isMasked(entry)),
        )
      : value;
  const { expect } = change;
  const usable =
    'calls' in expect && expect.calls.payload !== undefined
      ? { expect: { calls: { ...expect.calls, payload: kept(expect.calls.payload) } } }
      : change;
  return isMasked(usable) ? [] : [usable];
}

export const maskChanges = (changes: Change[], secrets: Secrets): Change[] =>
  secrets.hideIn(changes, true).flatMap(withoutMasked);

export function maskResult(result: JourneyResult, secrets: Secrets): JourneyResult {
  const { pageId, note, steps, failure, screenshots, warnings, state, stateOmitted, changes } = result;
  return {
    ...result,
    pageId: secrets.hide(pageId),
    steps: steps.map((step) => maskStep(step, secrets)),
    screenshots: screenshots.map((screenshot) => ({ ...screenshot, name: secrets.hide(screenshot.name) })),
    ...(note && { note: secrets.hide(note) }),
    ...(failure && { failure: maskFailure(failure, secrets) }),
    ...(warnings && {
      warnings: warnings.map((warning) => ({ ...warning, message: secrets.hide(warning.message) })),
    }),
    ...(state !== undefined && { state: secrets.hideIn(state, true) }),
    ...(changes && { changes: maskChanges(changes, secrets) }),
    ...(stateOmitted && { stateOmitted: { ...stateOmitted, keys: secrets.hideIn(stateOmitted.keys, true) } }),
  };
}

/** What was read from a page: pictures, a text, or an object whose own keys are ours and whose values are the app's. */
export function maskReading<T>(reading: T, secrets: Secrets): T {
  if ([reading].flat().some(Buffer.isBuffer)) return reading;
  if (!isRecord(reading)) return secrets.hideIn(reading);
  return Object.fromEntries(
    Object.entries(reading).map(([key, value]) => [key, secrets.hideIn(value, true)]),
  ) as T;
}

/** Changes the error in place, since callers go by its class or its identity. */
export function maskError(error: unknown, secrets: Secrets): unknown {
  if (!(error instanceof Error)) return error;
  // Unlike an assignment, this does not throw on an abort's DOMException, whose message is read-only.
  for (const key of ['message', 'stack'] as const) Reflect.set(error, key, secrets.hideIn(error[key]));
  return error;
}
