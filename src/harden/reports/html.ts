/** The survivors on the config's own lines. The page has no script. */

import { escapeUTF8 } from 'entities/lib/escape.js';
import { readBundle } from '../../base/bundles.js';
import { count } from '../../base/text/wording.js';
import { groupBy } from '../../base/values/group-by.js';
import { GENERATOR } from '../../report/run-report.js';
import { type Hardening, type MutantResult, withStatus } from '../result.js';
import type { SourceFile } from './sources.js';
import { describeScore, describeTotals, describeUncounted, sentenceOf } from './text.js';

const LINES_AROUND = 3;
const STATUSES = ['survived', 'killed', 'unreached'] as const;

const withCode = (text: string): string => escapeUTF8(text).replace(/`([^`]*)`/g, '<code>$1</code>');

function remarkOf(mutant: MutantResult): string {
  const { status, description, killedBy, reason } = mutant;
  const text = {
    survived: sentenceOf(mutant),
    killed: `"${killedBy}" fails when ${description}.`,
    unreached: `Not counted, since ${reason}: ${description}.`,
  }[status];
  return `<p class="${status}">${withCode(text)}</p>`;
}

function linesOf({ lines, mutants }: SourceFile): string {
  const byLine = groupBy(mutants, ({ place }) => place.line);
  const isShown = (line: number): boolean =>
    [...byLine.keys()].some((other) => Math.abs(other - line) <= LINES_AROUND);
  const rows = Array.from({ length: Math.max(lines.length, ...byLine.keys()) }, (_, index) => {
    const line = index + 1;
    if (!isShown(line)) return line === 1 || isShown(line - 1) ? '<div class="gap">⋯</div>' : '';
    const own = byLine.get(line) ?? [];
    const status = STATUSES.find((each) => own.some((mutant) => mutant.status === each)) ?? '';
    const code = `<span class="number">${line}</span><code>${escapeUTF8(lines[index] ?? '')}</code>`;
    if (own.length === 0) return `<div class="line">${code}</div>`;
    const remarks = STATUSES.flatMap((each) => withStatus({ mutants: own }, each))
      .map(remarkOf)
      .join('');
    const open = status === 'survived' ? ' open' : '';
    return `<details class="${status}"${open}><summary class="line">${code}</summary>${remarks}</details>`;
  });
  return rows.join('');
}

function fileOf(source: SourceFile): string {
  const badges = STATUSES.flatMap((status) => {
    const { length } = withStatus(source, status);
    return length > 0
      ? `<span class="badge ${status}">${length} ${status === 'unreached' ? 'not counted' : status}</span>`
      : [];
  });
  const open = withStatus(source, 'survived').length > 0 ? ' open' : '';
  return `<details class="file"${open}><summary><h2>${escapeUTF8(source.name)}</h2>${badges.join('')}</summary>${linesOf(source)}</details>`;
}

export function renderHtml(hardening: Hardening, sources: SourceFile[]): string {
  const { incomplete, leftOut, fixes = [] } = hardening;
  const saved = fixes.filter(({ unwritten }) => !unwritten);
  const alerts = [
    incomplete ?? [],
    leftOut.map(({ name, reason }) => `Left out "${name}": ${reason}`),
  ].flat();
  const facts = [
    describeTotals(hardening),
    ...describeUncounted(hardening),
    ...(saved.length > 0 ? [`Checks were added to ${count(saved.length, 'journey')}.`] : []),
  ];
  const survivorsIn = (source: SourceFile): number => withStatus(source, 'survived').length;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="${GENERATOR}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>Mutants</title>
<style>${readBundle('harden-page.css')}</style>
<main>
<h1>Mutation score ${describeScore(hardening)}</h1>
<ul>${facts.map((fact) => `<li>${escapeUTF8(fact)}</li>`).join('')}</ul>
${alerts.map((alert) => `<p class="alert">${escapeUTF8(alert)}</p>`).join('')}
<p class="hint">Open a file, and then a coloured line, to read about its mutants.</p>
${sources
  .toSorted((one, other) => survivorsIn(other) - survivorsIn(one))
  .map(fileOf)
  .join('\n')}
</main>
</html>
`;
}
