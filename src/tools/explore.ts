import { join } from 'node:path';
import { flag, list, object, whole } from '../base/schema/schema.js';
import { fitting } from '../base/values/shrink.js';
import { dataSetName } from '../data/data-set.js';
import { LONGEST_BUDGET_SECONDS } from '../explore/options.js';
import { pageId } from '../steps/page-schema.js';
import { defineTool, directory } from './tool.js';

/** Many clients give up on a call after a minute. */
const BUDGET_SECONDS = 50;
const LIST_CHARACTERS = 3000;

export const exploreApp = defineTool({
  name: 'lowdefy_explore',
  description: 'Try every control. Get the bugs, each with a failing journey, and draft journeys.',
  effect: 'runs',
  schema: object({
    pageIds: list(pageId),
    allowWrites: flag('Send what may change data'),
    budget: whole(`Seconds, ${BUDGET_SECONDS} by default`, 1, LONGEST_BUDGET_SECONDS),
    seed: whole('', 0, Number.MAX_SAFE_INTEGER),
    data: dataSetName,
    directory,
  }),
  briefs: { directory: '', data: '', pageIds: '' },
  unlisted: ['seed'],
  async run({ pageIds = [], budget = BUDGET_SECONDS, directory, ...rest }, { engine, signal, progress }) {
    const [{ DRAFTS_FOLDER, explore }, { toJson }] = await Promise.all([
      import('../explore/explore.js'),
      import('../explore/reports.js'),
    ]);
    const project = engine.project(directory);
    // Without that flag, an agent adds nothing to the suite.
    const home = engine.flags.allowAuthoring ? project.journeysDirectory() : project.settings().output;
    const exploration = await explore(project, {
      ...rest,
      pageIds,
      budget,
      signal,
      draftsDirectory: join(home, DRAFTS_FOLDER),
      onProgress: progress,
    });
    signal.throwIfAborted();
    const brief = (lines: string[]): string[] => {
      const kept = fitting(lines, LIST_CHARACTERS);
      return kept.length < lines.length ? [...kept, `and ${lines.length - kept.length} more`] : kept;
    };
    return {
      json: {
        ...toJson(exploration, project.directory),
        notTried: brief(exploration.notTried),
        notReached: brief(exploration.notReached),
      },
    };
  },
});
