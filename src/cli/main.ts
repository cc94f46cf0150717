#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { CannotRunError, InvalidInputError } from '../errors.js';
import { DEFAULT_TIMEOUT_MS, LONGEST_TIMEOUT_MS } from '../limits.js';
import { createLog, LOG_LEVELS } from './log.js';

const { version, description } = createRequire(import.meta.url)('../../package.json');

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function parseTimeout(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= LONGEST_TIMEOUT_MS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${LONGEST_TIMEOUT_MS}.`);
}

function parseUrl(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Give an address such as http://localhost:3000.');
}

const program = new Command('lowdefy-journeys').description(description).version(version).exitOverride();

program
  .command('test')
  .description('Run journey files against an app.')
  .argument('[paths...]', 'files or folders; by default the journeys directory')
  .option('--url <url>', 'the running app, base path included', parseUrl)
  .option('--filter <text>', 'only journeys whose name contains this, in any case; repeatable', collect)
  .option('--strict', 'fail on app errors, ambiguous targets and stale requests')
  .option('--timeout <ms>', 'how long a step may wait', parseTimeout, DEFAULT_TIMEOUT_MS)
  .option('--browser <path>', 'a Chromium executable')
  .option(
    '--journeys-directory <path>',
    'where the journeys are (default: tests/journeys in the config directory)',
  )
  .option('--config-directory <path>', "the app's folder", '.')
  .addOption(new Option('--log-level <level>', 'how much to print').choices(LOG_LEVELS).default('info'))
  .action(async (paths, flags) => {
    process.exitCode = await (await import('./test-command.js')).runTestCommand(paths, flags);
  });

program
  .command('install-browser')
  .description('Get a Chromium, unless there is one.')
  .action(async () => {
    console.log(`Using ${await (await import('../browser/install-browser.js')).installBrowser()}`);
  });

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CannotRunError || error instanceof InvalidInputError)
    createLog('error').complain(error.message);
  else if (!(error instanceof CommanderError)) console.error(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
