/** The terminal's report: a line for each journey, and under it what there is to know. */
import { relative } from 'node:path';
import { describePosition } from '../journey/source.js';
import type { Failure, Warning } from '../runner/result.js';
import type { Outcome, Summary } from '../suite/outcome.js';
import { clip, count, show } from '../text/wording.js';
import { describeDuration, describeStep, oneLine, type Paint, printable } from './text.js';

const INDENT = '      ';

export function nearPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near.startsWith('..') ? path : near;
}

function failureLines({ index, step, expected, actual, message, screenshot }: Failure): string[] {
  const [headline = '', ...hints] = message.split('\n');
  // Values keep their quotes, so that "5" and 5 look different. Words about them have none.
  const isValue = (value: unknown): boolean =>
    typeof value !== 'string' || headline.includes(show(value, 300));
  const said = (value: unknown): string => (isValue(value) ? show(value, 600) : clip(String(value), 1500));
  return [
    index < 0 ? 'before the first step' : `step ${index}: ${describeStep(step)}`,
    `expected: ${said(expected)}`,
    `actual:   ${said(actual)}`,
    ...hints.map((hint) => `note:     ${hint}`),
    ...(screenshot ? [`screenshot: ${nearPath(screenshot)}`] : []),
  ];
}

function warningLine({ index, kind, message }: Warning): string {
  return `warning: ${kind} ${index < 0 ? 'while opening' : `at step ${index}`}: ${message}`;
}

function detailLines(outcome: Outcome): string[] {
  if (outcome.status === 'invalid')
    return outcome.problems.map(({ at, message }) => `${describePosition(at)}: ${message}`);
  if (outcome.status === 'not-run')
    return [`file: ${describePosition(outcome.at)}`, `could not run: ${outcome.reason}`];
  const { failure, note } = outcome.result;
  if (failure) return [`file: ${describePosition(outcome.failedAt ?? outcome.at)}`, ...failureLines(failure)];
  return note ? [`note: ${note}`] : [];
}

export function describeOutcome(outcome: Outcome, paint: Paint): string {
  const name = oneLine(outcome.name);
  const result = 'result' in outcome ? outcome.result : undefined;
  const size = `(${count(result?.steps.length ?? 0, 'step')}, ${describeDuration(outcome.durationMs)})`;
  const head =
    outcome.status === 'passed'
      ? `${paint('green', 'PASS')}  ${name}  ${paint('dim', size)}`
      : `${paint('red', 'FAIL')}  ${name}`;
  const indented = (line: string): string => INDENT + printable(line).replaceAll('\n', `\n${INDENT}`);
  const warnings = (result?.warnings ?? []).map((warning) => paint('yellow', indented(warningLine(warning))));
  return [head, ...detailLines(outcome).map(indented), ...warnings].join('\n');
}

export function describeSummary({ passed, failed, total }: Summary, paint: Paint): string {
  return paint(failed > 0 ? 'red' : 'green', `${passed} passed, ${failed} failed of ${total} journeys`);
}
