import { join } from 'node:path';
import { replaceRecord } from '../../capture/artifacts.js';
import type { Settings } from '../../project/settings.js';
import { assertMayBeWritten } from '../../report/files.js';
import type { Hardening } from '../result.js';
import { renderHtml } from './html.js';
import { sourcesOf } from './sources.js';
import { renderStryker } from './stryker.js';

const [PAGE, DATA] = ['index.html', 'mutation.json'];

const pathsOf = ({ output, reporter = 'html' }: Settings): string[] =>
  [...([reporter].flat().includes('html') ? [PAGE] : []), DATA].map((name) => join(output, name));

export const assertReportsMayBeWritten = (settings: Settings): void => assertMayBeWritten(pathsOf(settings));

/** For each report, its path or why it is missing. */
export function writeReports(
  hardening: Hardening,
  settings: Settings,
  directory: string,
): Promise<PromiseSettledResult<string>[]> {
  const sources = sourcesOf(hardening, directory);
  return Promise.allSettled(
    pathsOf(settings).map(async (path) => {
      await replaceRecord(
        path,
        path.endsWith(PAGE) ? renderHtml(hardening, sources) : renderStryker(sources),
      );
      return path;
    }),
  );
}
