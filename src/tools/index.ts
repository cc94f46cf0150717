/** The table of tools. HTTP and MCP both read it. */
import { devList, devLogs, devStart, devStatus, devStop } from './dev-server.js';
import { docs } from './docs.js';
import { runJourney } from './run-journey.js';
import { runTests } from './run-tests.js';
import { screenshotPage } from './screenshot-page.js';
import type { Tool } from './tool.js';

export const TOOLS: readonly Tool[] = [
  runJourney,
  screenshotPage,
  runTests,
  docs,
  devStart,
  devStop,
  devStatus,
  devLogs,
  devList,
];
