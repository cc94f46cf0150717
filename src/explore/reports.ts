/** An exploration as JSON, as text for a terminal, and as the HTML report. */

import { pathFrom } from '../base/paths.js';
import { count } from '../base/text/wording.js';
import type { Project } from '../project/project.js';
import { nearPath } from '../report/list.js';
import type { HtmlReport } from '../report/run-report.js';
import { oneLine, type Paint } from '../report/text.js';
import { mapPages } from '../suite/page-map.js';
import type { Exploration } from './explore.js';

const MOST_LINES = 12;

/** Its paths start from `directory`. */
export function toJson(
  { findings, drafts, notTried, notReached, ranOutOfTime }: Exploration,
  directory: string,
): object {
  return {
    findings: findings.map(({ kind, pageId, message, path }) => ({
      kind,
      pageId,
      message,
      journey: pathFrom(directory, path),
    })),
    drafts: drafts.filter(({ isUsersOwn }) => !isUsersOwn).map(({ path }) => pathFrom(directory, path)),
    notTried,
    notReached,
    ranOutOfTime,
  };
}

export function describeExploration(exploration: Exploration, paint: Paint): string {
  const { findings, drafts, notTried, notReached, pages, tried, ranOutOfTime } = exploration;
  const section = (heading: string, lines: string[], most = Infinity): string[] => {
    const rest = lines.length > most ? [`and ${lines.length - most} more, which the report lists`] : [];
    return lines.length > 0
      ? [
          [paint('bold', heading), ...[...lines.slice(0, most), ...rest].map((line) => `  ${line}`)].join(
            '\n',
          ),
        ]
      : [];
  };
  const path = (file: string): string => paint('dim', oneLine(nearPath(file)));
  const [own, written] = [
    drafts.filter(({ isUsersOwn }) => isUsersOwn),
    drafts.filter(({ isUsersOwn }) => !isUsersOwn),
  ];
  const advice = [
    ...(exploration.needsSignIn
      ? [
          'The app asks for a sign-in. Record one as tests/journeys/_shared/sign-in.yaml, and give --user "{ _signIn: _shared/sign-in.yaml }".',
        ]
      : []),
    ...(notTried.some((line) => line.endsWith('may write'))
      ? ['To try what may write, give --allow-writes, on an app whose data you can lose.']
      : []),
    ...(ranOutOfTime ? ['The time ran out. Give a larger --budget, or name fewer pages.'] : []),
  ];
  const verdict = paint(findings.length > 0 ? 'red' : 'green', count(findings.length, 'finding'));
  return [
    ...findings.map(
      ({ kind, pageId, message, path: proof }) =>
        `${paint('red', kind)}  ${oneLine(pageId)}\n  ${oneLine(message)}\n  Proof: ${path(proof)}`,
    ),
    ...section(
      'Drafts',
      written.map(({ name, path: file }) => `${oneLine(name)}  ${path(file)}`),
    ),
    ...section(
      'Left as they are, since they differ from what would be drafted now',
      own.map((draft) => path(draft.path)),
    ),
    ...section('Not tried', notTried.map(oneLine), MOST_LINES),
    ...section('Not reached', notReached.map(oneLine), MOST_LINES),
    [
      ...advice,
      `${verdict} and ${count(written.length, 'draft')}, from ${count(tried, 'use')} of controls on ${count(pages.length, 'page')}.`,
    ].join('\n'),
  ].join('\n\n');
}

export function toHtmlReport(
  { findings, drafts, notTried, notReached }: Exploration,
  project: Project,
  start: number,
): HtmlReport {
  const outcomes = [...findings, ...drafts].map(({ outcome }) => outcome);
  return {
    startedAt: new Date(start).toISOString(),
    durationMs: Date.now() - start,
    outcomes,
    pages: mapPages(outcomes, project.appIndex()),
    exploration: {
      messages: new Map(findings.map(({ outcome, message }) => [outcome, message])),
      leftOut: { 'Not tried': notTried, 'Not reached': notReached },
    },
  };
}
