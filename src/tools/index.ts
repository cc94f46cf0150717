/** The table of tools. HTTP and MCP both read it. */
import type { Flags } from '../project/settings.js';
import { appMap, findConfig } from './app-config.js';
import { checkpointToMocks, listCheckpoints, loadState, snapshotState } from './checkpoints.js';
import { devList, devLogs, devStart, devStatus, devStop } from './dev-server.js';
import { docs } from './docs.js';
import { evalOperator } from './eval-operator.js';
import { exploreApp } from './explore.js';
import { hardenJourneys } from './harden.js';
import { inspectState } from './inspect-state.js';
import { pageOutline } from './page-outline.js';
import { runJourney } from './run-journey.js';
import { runRequest } from './run-request.js';
import { runTests } from './run-tests.js';
import { saveJourney } from './save-journey.js';
import { screenshotPage } from './screenshot-page.js';
import type { Tool } from './tool.js';
import { validate } from './validate.js';

export const TOOLS: readonly Tool[] = [
  runJourney,
  pageOutline,
  inspectState,
  screenshotPage,
  runTests,
  exploreApp,
  hardenJourneys,
  validate,
  docs,
  devStart,
  devStop,
  devStatus,
  devLogs,
  devList,
  evalOperator,
  runRequest,
  findConfig,
  appMap,
  listCheckpoints,
  loadState,
  checkpointToMocks,
  snapshotState,
  saveJourney,
];

/** The flag that the server must be started with for this door to offer the tool, if it was not. */
export function missingFlag(
  { set }: Tool,
  door: 'http' | 'mcp',
  { tools, allowAuthoring }: Flags,
): string | undefined {
  if (set === 'authoring') return allowAuthoring ? undefined : '--allow-authoring';
  return set === 'all' && door === 'mcp' && tools !== 'all' ? '--tools all' : undefined;
}
