/** The JSON of `mutation-testing-report-schema`, which Stryker's viewers read. */

import { version } from '../../base/version.js';
import { GENERATOR } from '../../report/run-report.js';
import { type MutantResult, REASONS } from '../result.js';
import type { SourceFile } from './sources.js';

/** A viewer leaves an ignored or pending mutant out of every score. */
function statusOf({ status, reason }: MutantResult): string {
  if (status !== 'unreached') return status === 'killed' ? 'Killed' : 'Survived';
  return reason === REASONS.unreached ? 'NoCoverage' : reason === REASONS.untried ? 'Pending' : 'Ignored';
}

export function renderStryker(sources: SourceFile[]): string {
  let id = 0;
  const files = sources.map(({ name, lines, mutants }) => {
    const entries = mutants.map((mutant) => {
      const { kind, description, place, reason, killedBy } = mutant;
      const { line, column } = place;
      const end = Math.max((lines[line - 1] ?? '').length, column) + 1;
      return {
        id: String(++id),
        mutatorName: kind,
        description,
        location: { start: { line, column }, end: { line, column: end } },
        status: statusOf(mutant),
        statusReason: killedBy === undefined ? reason : `"${killedBy}" fails`,
      };
    });
    return [
      name,
      { language: /\.json5?$/i.test(name) ? 'json' : 'yaml', source: lines.join('\n'), mutants: entries },
    ];
  });
  return JSON.stringify({
    framework: { name: GENERATOR, version },
    schemaVersion: '2',
    thresholds: { high: 90, low: 70 },
    files: Object.fromEntries(files),
  });
}
