/** Tells coding agents about the tools. It merges with what is there, and is the same when run again. */

import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CannotRunError, InvalidInputError } from '../base/errors.js';
import { pathFrom } from '../base/paths.js';
import { messageOf } from '../base/text/wording.js';
import { writeWhole } from '../base/write-whole.js';
import {
  append,
  NAME,
  type ServerEntry,
  withJsonServer,
  withLineEndsOf,
  withTomlServer,
} from './agent-settings.js';

// Codex gives a call 60 s, and a suite takes longer.
const CODEX_CALL_SECONDS = 600;
const [START, END] = [`<!-- ${NAME}:start -->`, `<!-- ${NAME}:end -->`];

const AGENTS_SECTION = `## Proving a change

After you change the app, prove it with the \`lowdefy_run_journey\` tool of the \`${NAME}\` MCP server. It finds or starts the dev
server, so start none yourself. Build a longer journey with \`keep: true\`, then send only the new steps with \`resume\`.
Keep journeys that matter in \`tests/journeys/*.yaml\`, and run them with \`lowdefy_run_tests\` or
\`npx --no ${NAME} test\`. After an edit, \`changed: true\` or \`--changed\` runs only those that it can affect.
In a git worktree, pass its path as \`directory\`.`;

const SKILL_HEAD = `---
name: ${NAME}
description: Prove that a change to this Lowdefy app works, by running a journey in a real browser. Use after editing pages, blocks, events or requests.
---
`;

const SKILL_SECTION = `# Journeys

Call \`lowdefy_run_journey\` with a page and a few steps that address blocks by id:

\`\`\`yaml
pageId: orders
user: { roles: [admin] }
steps:
  - fill: { blockId: customer, value: Ada }
  - select: { blockId: plan, value: Yearly }
  - click: save
  - expect: { text: { blockId: orders_grid, row: 0, contains: Ada } }
\`\`\`

Build a longer one in a loop, and never replay it to add a step:

1. Send the first steps with \`keep: true\`. The answer has a \`live\` id, pass or fail.
2. Send the next steps with \`resume: <id>\` and no \`pageId\`. After a failure, send only the mended step and the rest.
3. Read \`changes\`: checks that pin what those steps did. Send the ones that matter as your next steps.
4. \`lowdefy_save_journey\` with \`resume\` replays and saves what passed. \`keep: false\` ends it, and so does an edit to the app.

- \`user: { _signIn: <journey file> }\` signs in once for all journeys.
- \`lowdefy_page_outline\` gives a page's block ids, labels and options. \`lowdefy_inspect_state\` shows why a value is wrong. Both take \`resume\`.
- Write no waits and no scrolling. End with an \`expect\` on what the person came for.
- On a failure, read all of \`failure.message\`: it names the cause and the nearest names. Fix the app, not the expectation.
- Read \`warnings\` on a pass: they show errors that the steps did not trip over.
- To keep a journey, give it a \`name\` and save it in \`tests/journeys\`. \`lowdefy_run_tests\` runs them all.
- \`lowdefy_harden\` with its name as \`filter\` says which bugs a saved journey would miss. Add \`fix: true\` to get the checks.
- \`lowdefy_docs\` has the full grammar.`;

function serverEntry(root: string, configDirectory: string): ServerEntry {
  const app = pathFrom(root, resolve(root, configDirectory));
  const args = ['mcp', ...(app ? ['--config-directory', app] : [])];
  // Without --no, npx fetches whatever has this name where the project's copy is missing.
  if (existsSync(join(root, 'node_modules', NAME))) return { command: 'npx', args: ['--no', NAME, ...args] };
  return { command: 'node', args: [fileURLToPath(new URL('./main.js', import.meta.url)), ...args] };
}

function withSection(text: string, section: string): string {
  const [start, end] = [text.indexOf(START), text.indexOf(END)];
  const marked = `${START}\n${section}\n${END}`;
  if (start < 0 && end < 0) return append(text, marked);
  if (start < 0 || end < start) throw new InvalidInputError(`it needs both ${START} and, after it, ${END}`);
  return text.slice(0, start) + withLineEndsOf(text, marked) + text.slice(end + END.length);
}

/** Returns a line for each file. Nothing is written unless every file can be merged. */
export function setUpAgents(root: string, configDirectory: string): string[] {
  if (!statSync(resolve(root, configDirectory), { throwIfNoEntry: false })?.isDirectory()) {
    throw new InvalidInputError(`The config directory "${configDirectory}" is not a folder.`);
  }
  const entry = serverEntry(root, configDirectory);
  const merges: Record<string, (text: string) => string> = {
    '.mcp.json': (text) => withJsonServer(text, 'mcpServers', entry),
    '.cursor/mcp.json': (text) => withJsonServer(text, 'mcpServers', { type: 'stdio', ...entry }, true),
    '.vscode/mcp.json': (text) => withJsonServer(text, 'servers', { type: 'stdio', ...entry }, true),
    '.codex/config.toml': (text) =>
      withTomlServer(text, 'mcp_servers', { ...entry, tool_timeout_sec: CODEX_CALL_SECONDS }),
    [`.claude/skills/${NAME}/SKILL.md`]: (text) => withSection(text || SKILL_HEAD, SKILL_SECTION),
    'AGENTS.md': (text) => withSection(text, AGENTS_SECTION),
  };
  const edits = Object.entries(merges).map(([file, merge]) => {
    const path = join(root, file);
    try {
      const before = existsSync(path)
        ? new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path))
        : undefined;
      return { file, path, before, after: merge(before ?? '') };
    } catch (error) {
      throw new InvalidInputError(`${file} cannot be merged: ${messageOf(error)}. Nothing was changed.`);
    }
  });
  return edits.map(({ file, path, before, after }) => {
    if (after === before) return `unchanged  ${file}`;
    try {
      writeWhole(path, after);
    } catch (error) {
      throw new CannotRunError(`${file} cannot be written: ${messageOf(error)}.`);
    }
    return `${before === undefined ? 'created' : 'updated'}    ${file}`;
  });
}
