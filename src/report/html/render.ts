import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { readBundle } from '../../base/bundles.js';
import { pathFrom } from '../../base/paths.js';
import { clip, firstLine } from '../../base/text/wording.js';
import { describePosition, trailOf } from '../../base/yaml/source.js';
import { fileName } from '../../capture/artifacts.js';
import { describeStep } from '../../journey/describe-step.js';
import { isFailure, type Outcome, summarise } from '../../suite/outcome.js';
import { detailLines, explainFailure } from '../list.js';
import { GENERATOR, type HtmlReport } from '../run-report.js';
import type { JourneyView, ReportData, StepView } from './data.js';

type Ran = Extract<Outcome, { result: unknown }>;
type Link = (path: string) => string;

function stepViews({ result, film }: Ran, link: Link): StepView[] {
  const opening = {
    index: -1,
    step: { open: result.pageId },
    status: result.failure?.index === -1 ? 'failed' : 'ok',
    durationMs: undefined,
  } as const;
  const frames = new Map(film?.frames.map((frame) => [frame.index, frame]));
  let person = 'main';
  return [opening, ...result.steps].map(({ index, step, status, durationMs }) => {
    if ('as' in step) person = step.as;
    const [key, input] = Object.entries(step)[0] as [string, unknown];
    const [kind, detail] = key === 'expect' ? (Object.entries(input as object)[0] ?? []) : [undefined, input];
    const {
      url,
      picture = status === 'failed' ? result.failure?.screenshot : undefined,
      outline,
    } = frames.get(index) ?? {};
    const verb = kind ? `${key} ${kind}` : key;
    return {
      index,
      person,
      verb,
      detail: describeStep(detail).replace(/^\{ (?:blockId: )?(.*) \}$/, '$1'),
      status,
      durationMs,
      url,
      picture: picture && link(picture),
      outline,
    };
  });
}

function journeyView(outcome: Outcome, id: string, link: Link, finding?: string): JourneyView {
  const { name, at, status, durationMs, runs } = outcome;
  const head = {
    id,
    name,
    place: [`${at.file}:${at.line}`, ...(outcome.tags ?? []).map((tag) => `#${tag}`)].join(' '),
    status,
    durationMs,
    runs,
    remarks: [],
    steps: [],
    warnings: [],
    requests: [],
    requestsLeftOut: 0,
    mails: [],
    links: [],
  };
  if (!('result' in outcome)) {
    const remarks = 'reason' in outcome ? [outcome.reason] : detailLines(outcome);
    return { ...head, remarks, headline: firstLine(remarks[0] ?? '') };
  }
  const { result, film, screenshots, traces = [], failedAt = at } = outcome;
  const { failure, state, stateOmitted, note } = result;
  const known = state ?? stateOmitted;
  return {
    ...head,
    headline: finding ?? (failure && firstLine(failure.message)),
    remarks: finding ? [finding] : note && !failure ? [note] : [],
    steps: stepViews(outcome, link),
    failure: failure && {
      index: failure.index,
      place: [describePosition(failedAt), ...trailOf(failedAt)].join(', through '),
      ...explainFailure(failure, outcome.valueSides),
      blockLocation: failure.blockLocation,
      images:
        failure.images &&
        Object.fromEntries(Object.entries(failure.images).map(([kind, path]) => [kind, link(path)])),
    },
    warnings: result.warnings ?? [],
    requests: film?.requests ?? [],
    requestsLeftOut: film?.requestsLeftOut ?? 0,
    mails: film?.mails ?? [],
    state: known === undefined ? undefined : clip(JSON.stringify(known, null, 2), 30_000),
    links: [...screenshots, ...traces.map((path) => ({ name: basename(path), path }))].map(
      ({ name, path }) => ({ name, path: link(path) }),
    ),
  };
}

export function renderHtml(
  { outcomes, startedAt, durationMs, interrupted, error, coverage, pages = [], exploration }: HtmlReport,
  output: string,
): string {
  const link: Link = (path) => pathFrom(output, path).split('/').map(encodeURIComponent).join('/');
  const uses = new Map<string, number>();
  const idOf = ({ name, at }: Outcome): string => {
    const id = fileName(name, `${at.file} ${name}`);
    const earlier = uses.get(id) ?? 0;
    uses.set(id, earlier + 1);
    return earlier > 0 ? `${id}-${earlier + 1}` : id;
  };
  const data: ReportData = {
    startedAt,
    durationMs,
    summary: summarise(outcomes),
    coverage,
    pages,
    leftOut: exploration?.leftOut,
    alert: interrupted ? 'The run was interrupted.' : error,
    journeys: outcomes
      .toSorted((a, b) => Number(isFailure(b)) - Number(isFailure(a)))
      .map((outcome) => journeyView(outcome, idOf(outcome), link, exploration?.messages.get(outcome))),
  };
  const script = readBundle('report-page.js');
  const policy = `default-src 'none'; img-src 'self' file: data:; style-src 'unsafe-inline'; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="${GENERATOR}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>Journeys</title>
<style>${readBundle('report-page.css')}</style>
<body>
<noscript>This report needs JavaScript.</noscript>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</html>
`;
}
