import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../support/cli.js';
import { expect, test } from '../support/doors.js';
import { startExample } from '../support/example.mjs';
import { APP, copyOfApp } from '../support/example-app.js';
import { plant, readPlan } from '../support/plant.mjs';

test('lowdefy_explore finds the faults of a Lowdefy page that only a role can open', async ({
  folder,
  mcp,
}) => {
  const cwd = copyOfApp(folder);
  const faults = Object.values(readPlan('faults')).filter(({ file }) => file === 'pages/admin/team.yaml');
  for (const fault of faults) plant(cwd, fault);
  const app = await startExample({ app: cwd });
  try {
    const { call } = await mcp(['--url', app.url], { cwd });
    const { findings, notTried } = await call(
      'lowdefy_explore',
      { pageIds: ['admin/team'], budget: 80 },
      { timeout: 85_000 },
    );
    expect(findings).toEqual([
      expect.objectContaining({ kind: 'dead-control', message: expect.stringContaining('remind') }),
      expect.objectContaining({ kind: 'broken-link', message: expect.stringContaining('audit_log') }),
    ]);
    expect(notTried).toContain('admin/team: request "get_team" may write');
  } finally {
    await app.stop();
  }
});

test('explore names the nearest page, before it starts anything', async () => {
  expect(await runCli(['explore', 'bokking'], { cwd: APP })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Nearest: booking'),
  });
});

test('explore drafts the whole of a MUI form, and finds no fault in it or in a sortable list', async ({
  hosted,
  folder,
}) => {
  const [{ url }, cwd] = [await hosted('libraries'), folder()];
  const { code, stdout } = await runCli(
    ['explore', 'order', 'dnd-kit', '--url', url, '--allow-writes', '--json', '--reporter', 'list'],
    { cwd },
  );
  const { findings, drafts } = JSON.parse(stdout);
  expect([code, findings]).toEqual([0, []]);
  expect(drafts.map((path) => readFileSync(join(cwd, path), 'utf8')).join('')).toMatch(
    /select: \{ label: Country.*click: \{ text: Place order \}\n.*payload: \{ name: .*Order placed/s,
  );
});
