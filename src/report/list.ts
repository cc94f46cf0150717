/** The terminal's report: a line for each journey, and under it what there is to know. */

import { relative } from 'node:path';
import type { ValueSides } from '../base/errors.js';
import { clip, count, listOf, show } from '../base/text/wording.js';
import { describePosition, describeProblem, type Position, trailOf } from '../base/yaml/source.js';
import { describeStep } from '../journey/describe-step.js';
import { LEADS_HEADING } from '../lowdefy/causes/lead.js';
import type { Failure, Warning } from '../runner/result.js';
import type { Outcome } from '../suite/outcome.js';
import type { Coverage, Summary } from '../suite/report-types.js';
import { describeDuration, oneLine, type Paint, printable } from './text.js';

const INDENT = '      ';

export function nearPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near.startsWith('..') ? path : near;
}

/** A failure's two sides, its clues and its leads, as people read them. */
export function explainFailure(
  { expected, actual, message }: Failure,
  valueSides?: ValueSides,
): { expected: string; actual: string; notes: string[]; leads: string[] } {
  const [own = '', leads] = message.split(`\n${LEADS_HEADING}\n`);
  // Values keep their quotes, so that "5" and 5 look different. Words about them have none.
  const said = (side: unknown, isValue?: boolean): string =>
    isValue || typeof side !== 'string' ? show(side, 600) : clip(side, 1500);
  return {
    expected: said(expected, valueSides?.expected),
    actual: said(actual, valueSides?.actual),
    notes: own.split('\n').slice(1),
    leads: leads?.split('\n') ?? [],
  };
}

function failureLines(failure: Failure, valueSides?: ValueSides): string[] {
  const { index, step, screenshot, images, blockLocation } = failure;
  const { expected, actual, notes, leads } = explainFailure(failure, valueSides);
  return [
    index < 0 ? 'before the first step' : `step ${index}: ${describeStep(step)}`,
    `expected: ${expected}`,
    `actual:   ${actual}`,
    ...notes.map((note) => `note:     ${note}`),
    ...(leads.length > 0 ? [LEADS_HEADING.toLowerCase(), ...leads.map((line) => `  ${line}`)] : []),
    ...(blockLocation ? [`block:    ${blockLocation}`] : []),
    ...(screenshot ? [`screenshot: ${nearPath(screenshot)}`] : []),
    ...Object.entries(images ?? {}).map(([kind, path]) => `${kind} image: ${nearPath(path)}`),
  ];
}

function warningLine({ index, kind, message }: Warning): string {
  return `warning: ${kind} ${index < 0 ? 'while opening' : `at step ${index}`}: ${message}`;
}

function placeLines(at: Position, rowAt?: Position): string[] {
  return [
    `file: ${describePosition(at)}`,
    ...trailOf(at).map((way) => `through: ${way}`),
    ...(rowAt ? [`case: ${describePosition(rowAt)}`] : []),
  ];
}

export function detailLines(outcome: Outcome): string[] {
  if (outcome.status === 'invalid') return outcome.problems.map(describeProblem);
  if ('reason' in outcome)
    return outcome.status === 'skipped'
      ? []
      : [`file: ${describePosition(outcome.at)}`, `could not run: ${outcome.reason}`];
  const { failure, note, baselinesWritten = [] } = outcome.result;
  return [
    ...(failure
      ? [
          ...placeLines(outcome.failedAt ?? outcome.at, outcome.rowAt),
          ...failureLines(failure, outcome.valueSides),
        ]
      : note
        ? [`note: ${note}`]
        : []),
    ...baselinesWritten.map((path) => `wrote: ${nearPath(path)}`),
    ...(outcome.traces ?? []).map((path) => `trace: ${nearPath(path)}`),
  ];
}

export function warningLines(outcome: Outcome): string[] {
  return ('result' in outcome ? (outcome.result.warnings ?? []) : []).map(warningLine);
}

function headLine(outcome: Outcome, paint: Paint): string {
  const { status, runs, stepCount, durationMs } = outcome;
  const name = oneLine(outcome.name);
  const aside = (text: string): string => `  ${paint('dim', `(${text})`)}`;
  if (outcome.status === 'skipped') return `${paint('yellow', 'SKIP')}  ${name}${aside(outcome.reason)}`;
  if (status === 'passed')
    return `${paint('green', 'PASS')}  ${name}${aside(`${count(stepCount, 'step')}, ${describeDuration(durationMs)}${runs ? `, ${runs.total} runs` : ''}`)}`;
  const label = status === 'flaky' ? `${paint('yellow', 'FLAKY')} ` : `${paint('red', 'FAIL')}  `;
  return label + name + (runs ? aside(`${runs.passed} of ${runs.total} runs passed`) : '');
}

export function describeOutcome(outcome: Outcome, paint: Paint): string {
  const indented = (line: string): string => INDENT + printable(line).replaceAll('\n', `\n${INDENT}`);
  const warnings = warningLines(outcome).map((line) => paint('yellow', indented(line)));
  return [headLine(outcome, paint), ...detailLines(outcome).map(indented), ...warnings].join('\n');
}

export function describeSummary({ passed, failed, total, flaky, skipped }: Summary, paint: Paint): string {
  const more = [flaky && `${flaky} flaky`, skipped && `${skipped} skipped`].filter(Boolean).join(', ');
  return paint(
    failed > 0 ? 'red' : 'green',
    `${passed} passed, ${failed} failed of ${total} journeys${more && ` (${more})`}`,
  );
}

const MOST_PAGES_NAMED = 20;

export function describeCoverage({ computedAt, ...kinds }: Coverage): string {
  const totals = Object.entries(kinds).map(
    ([kind, { total, missed }]) => `${total - missed.length} of ${total} ${kind}`,
  );
  const unopened = kinds.pages.missed.map(({ id }) => id);
  const byPage = (kind: 'controls' | 'requests'): string[] => {
    const { missed } = kinds[kind];
    const pages = [...new Set(missed.map(({ pageId }) => pageId))];
    const lines = pages.slice(0, MOST_PAGES_NAMED).map(
      (page) =>
        `${kind} on ${page}: ${listOf(
          missed.filter(({ pageId }) => pageId === page).map(({ id }) => id),
          20,
        )}`,
    );
    return pages.length > lines.length
      ? [
          ...lines,
          `${kind} on ${pages.length - lines.length} more pages, which the html and json reports name`,
        ]
      : lines;
  };
  const missed = [
    ...(unopened.length > 0 ? [`pages: ${listOf(unopened, 50)}`] : []),
    ...byPage('controls'),
    ...byPage('requests'),
  ];
  const doubt = computedAt.length > 0 ? [`Not counted: what is computed at ${listOf(computedAt)}`] : [];
  return [
    `Coverage: ${totals.join(', ')}${missed.length > 0 ? '. Not reached:' : ''}`,
    ...missed.map((line) => INDENT + line),
    ...doubt,
  ]
    .map(oneLine)
    .join('\n');
}
