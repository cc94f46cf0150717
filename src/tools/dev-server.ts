import { CannotRunError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { flag, object, whole } from '../base/schema/schema.js';
import type { AppStatus } from '../dev-server/app-server.js';
import { answers } from '../dev-server/launch.js';
import type { Project } from '../project/project.js';
import { defineTool, directory } from './tool.js';

const NOT_OURS = 'Only a server that this process started can be stopped or restarted, or has logs here.';

const statusOf = (project: Project): AppStatus => project.server.status(project.settings().url);

export const devStart = defineTool({
  name: 'lowdefy_dev_start',
  description: "Find or start the app's dev server, and get its URL. The other tools do this by themselves.",
  effect: 'manages',
  schema: object({ restart: flag('Stop it first'), directory }),
  async run({ restart, directory }, { engine, signal }) {
    const project = engine.project(directory);
    if (restart) await project.server.stop();
    const app = await project.ensureApp(signal);
    if (!(await answers(app.url)))
      throw new CannotRunError(`Nothing answers at ${app.url}. Start the app, or leave out the url setting.`);
    return {
      json: { state: 'ready', ...app, note: restart && app.source !== 'started' ? NOT_OURS : undefined },
    };
  },
});

export const devStop = defineTool({
  name: 'lowdefy_dev_stop',
  description: 'Stop the dev server, if these tools started it.',
  effect: 'manages',
  briefs: { directory: '' },
  schema: object({ directory }),
  async run({ directory }, { engine }) {
    const project = engine.project(directory);
    const stopped = await project.server.stop();
    const status = statusOf(project);
    return { json: { stopped, ...status, note: status.state === 'stopped' ? undefined : NOT_OURS } };
  },
});

export const devStatus = defineTool({
  name: 'lowdefy_dev_status',
  description: 'Whether the dev server runs, and where.',
  effect: 'reads',
  briefs: { directory: '' },
  schema: object({ directory }),
  run: async ({ directory }, { engine }) => ({ json: statusOf(engine.project(directory)) }),
});

export const devLogs = defineTool({
  name: 'lowdefy_dev_logs',
  description: 'The last output of the dev server that these tools started.',
  effect: 'reads',
  briefs: { directory: '' },
  schema: object({ lines: whole('Default 100', 1, 1000), directory }),
  async run({ lines: wanted = 100, directory }, { engine }) {
    const project = engine.project(directory);
    const all = project.recentSecrets.all().hideIn(project.server.logs());
    if (!all) return { json: { lines: [], note: NOT_OURS } };
    let room: number = LIMITS.answerCharacters;
    const fits = (line: string): boolean => {
      room -= line.length;
      return room >= 0;
    };
    const lines = all.slice(-wanted).reverse().filter(fits).reverse();
    return { json: { lines, earlierLines: all.length - lines.length } };
  },
});

export const devList = defineTool({
  name: 'lowdefy_dev_list',
  description: 'The dev servers of this checkout and its git worktrees.',
  effect: 'reads',
  schema: object({}),
  run: async (_, { engine }) => ({ json: { servers: engine.allProjects().map(statusOf) } }),
});
