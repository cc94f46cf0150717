#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { CannotRunError, InvalidInputError } from '../base/errors.js';
import { description, version } from '../base/version.js';
import { DEFAULT_BUDGET_SECONDS, LONGEST_BUDGET_SECONDS } from '../explore/options.js';
import { createLog } from './log.js';
import {
  browserAddress,
  collect,
  fraction,
  shard,
  wholeNumber,
  withSettings,
  withToolFlags,
} from './options.js';

const program = new Command('lowdefy-journeys').description(description).version(version).exitOverride();
const port = wholeNumber(0, 65535);

// Each command is loaded when it is called, so that --help is quick.
withSettings(program.command('test'))
  .description('Run journey files against the app')
  .argument('[paths...]', 'Files or folders (default: the journeys directory)')
  .option('--filter <text>', 'Only journeys whose name contains this, in any case. Repeatable', collect)
  .option('--tag <tag>', 'Only journeys with this tag. Repeatable', collect)
  .option('--shard <i/n>', 'Run part i of n', shard)
  .option('--last-failed', 'Only the journeys that failed in the last run')
  .option('--changed [ref]', 'Only the journeys that an edit since this git ref can affect (default: HEAD)')
  .option('--list', 'Name the journeys and run none')
  .option('--repeat <n>', 'Run each journey n times. A mixed outcome is FLAKY', wholeNumber(1, 10_000))
  .option('--bail', 'Stop after the first failure')
  .option('--watch', 'Run again when a journey or the app changes')
  .option('--update-screenshots', 'Write the baselines of expect.screenshot')
  .option('--coverage', 'Name the pages, controls and requests that no journey reached')
  .option('--trace', 'Save a Playwright trace of each journey')
  .option('--headed', 'Show the browser')
  .option('--slow-mo <ms>', 'Pause before each step', wholeNumber(0, 60_000))
  .option('--port <n>', 'The port for a dev server that we start', port)
  .action(async (paths, flags) => {
    process.exitCode = await (await import('./test-command.js')).runTestCommand(paths, flags);
  });

program
  .command('validate')
  .description("Check journey files, and their ids against the app's YAML, with no browser")
  .argument('[paths...]', 'Files or folders (default: the journeys directory)')
  .option('--config-directory <path>', "The app's folder (default: the working directory)")
  .option('--app-directory <path>', 'Where lowdefy.yaml is, if not in the config directory')
  .option('--journeys-directory <path>', 'Where the journey files are')
  .action(async (paths, flags) => {
    process.exitCode = (await import('./validate-command.js')).runValidateCommand(paths, flags);
  });

withSettings(program.command('record'))
  .description('Turn what you do in a browser into a journey')
  .argument('<pageId>', 'The page to start on. It may have a query')
  .requiredOption('--file <path>', 'The file to add the journey to')
  .option('--name <name>', "The journey's name (default: from its steps)")
  .option('--user <user>', 'As in a journey: none, or the fields of a user')
  .option(
    '--attach <address>',
    'Record in a new tab of your own browser, at this CDP address',
    browserAddress,
  )
  .option('--no-replay', "Save it as it is. A replay repeats the app's writes")
  .option('--port <n>', 'The port for a dev server that we start', port)
  .action(async (pageId, flags) => {
    process.exitCode = await (await import('./record-command.js')).runRecordCommand(pageId, flags);
  });

withSettings(program.command('explore'))
  .description('Use the app as a curious person would, report what is broken, and draft journeys')
  .argument('[pageIds...]', 'The pages to visit (default: all)')
  .option('--allow-writes', "Let it send what may change the app's data")
  .option('--data <name>', 'Explore on this data set, whose database may be written to')
  .option('--user <user>', "As in a journey, in place of the app's own roles. Repeatable", collect)
  .option(
    '--budget <seconds>',
    `How long it may take (default: ${DEFAULT_BUDGET_SECONDS})`,
    wholeNumber(1, LONGEST_BUDGET_SECONDS),
  )
  .option(
    '--seed <n>',
    'Decides the values that it makes up (default: 0)',
    wholeNumber(0, Number.MAX_SAFE_INTEGER),
  )
  .option('--json', 'Print the result as JSON, and nothing else')
  .option('--headed', 'Show the browser')
  .option('--port <n>', 'The port for a dev server that we start', port)
  .action(async (pageIds, flags) => {
    process.exitCode = await (await import('./explore-command.js')).runExploreCommand(pageIds, flags);
  });

withSettings(program.command('harden'))
  .description('Break the app in many small ways, and name each break that no journey notices')
  .argument('[paths...]', 'Files or folders (default: the journeys directory)')
  .option('--fix', 'Add the checks, and the journeys, that would notice')
  .option('--min-score <score>', 'Fail under this share of mutants killed, from 0 to 1', fraction)
  .option('--filter <text>', 'Only journeys whose name contains this, in any case. Repeatable', collect)
  .option('--tag <tag>', 'Only journeys with this tag. Repeatable', collect)
  .option('--shard <i/n>', 'Try part i of n of the mutants', shard)
  .option('--changed [ref]', 'Only what an edit since this git ref can affect (default: HEAD)')
  .option('--allow-writes', 'Run on an app that is not on loopback, though mutants may spoil its data')
  .option('--json', 'Print the result as JSON, and nothing else')
  .option('--headed', 'Show the browser')
  .option('--port <n>', 'The port for a dev server that we start', port)
  .action(async (paths, flags) => {
    process.exitCode = await (await import('./harden-command.js')).runHardenCommand(paths, flags);
  });

withToolFlags(withSettings(program.command('serve')))
  .description('Serve the tools on loopback, over HTTP and MCP')
  .option('--port <n>', 'The port to listen on (default: 3070)', port)
  .action(async (flags) => {
    process.exitCode = await (await import('./serve-commands.js')).runServeCommand(flags);
  });

withToolFlags(withSettings(program.command('mcp')))
  .description('Serve the tools over MCP on stdio')
  .option('--port <n>', 'The port for a dev server that we start', port)
  .action(async (flags) => {
    process.exitCode = await (await import('./serve-commands.js')).runMcpCommand(flags);
  });

program
  .command('agent-setup')
  .description('Add the MCP server, a skill and a section of AGENTS.md to the project in this folder')
  .option('--config-directory <path>', "The app's folder", '.')
  .action(async ({ configDirectory }) => {
    console.log((await import('./agent-setup.js')).setUpAgents(process.cwd(), configDirectory).join('\n'));
  });

program
  .command('install-browser')
  .description('Get a Chromium, unless there is one')
  .action(async () => {
    console.log(`Using ${await (await import('../browser/install-browser.js')).installBrowser()}`);
  });

// A reader that has had enough, such as `head`, is no reason to crash and leave things running.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CannotRunError || error instanceof InvalidInputError)
    createLog('error').printError(error.message);
  else if (!(error instanceof CommanderError)) console.error(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
