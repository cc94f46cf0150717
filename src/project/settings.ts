import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InvalidInputError } from '../base/errors.js';
import { DEFAULT_TIMEOUT_MS, LONGEST_TIMEOUT_MS } from '../base/limits.js';
import {
  either,
  flag,
  type Input,
  list,
  name,
  object,
  oneOf,
  type Schema,
  whole,
} from '../base/schema/schema.js';
import { quote } from '../base/text/wording.js';
import { checkSource } from '../base/yaml/check-source.js';
import { readYaml } from '../base/yaml/read-yaml.js';
import { describePosition } from '../base/yaml/source.js';
import type { SharedData } from '../data/run-data.js';
import { BLOCK_SELECTOR } from '../lowdefy/blocks.js';
import type { UserCookie } from '../lowdefy/user.js';
import { tasksSchema } from '../steps/task-settings.js';

export const SETTINGS_FILE = 'lowdefy-journeys.yaml';
export const REPORTERS = ['list', 'json', 'junit', 'html', 'github'] as const;
export type ReporterName = (typeof REPORTERS)[number];

const address = (description: string, scheme: RegExp, example: string): Schema<string> => ({
  ...name(description),
  rule: (url) =>
    scheme.test(url) && URL.canParse(url) ? undefined : `${quote(url)} is not an address such as ${example}.`,
});

const reporter = oneOf('How results are reported', REPORTERS);

/** Each is a key of the settings file and, in kebab case, a flag. */
export const settingKeys = {
  url: address('The running app, base path included', /^https?:\/\//, 'http://localhost:3000'),
  devCommand: name('The shell command that starts the app on $PORT'),
  browser: name('A Chromium executable'),
  connect: address(
    'A remote browser: the address of a Playwright server',
    /^(wss?|https?):\/\//,
    'ws://localhost:3001/',
  ),
  blockSelector: {
    ...name('The CSS selector of a block, with {id} for its id'),
    rule: (selector: string) =>
      selector.includes('{id}') ? undefined : 'A block selector needs {id}, as in [data-testid="{id}"].',
  },
  userCookie: oneOf('The shape of the cookie that carries the user', ['plain', 'wrapped']),
  beforeEach: name('A shell command to run before each journey'),
  mongod: name('The mongod program for data sets, if it is not on PATH'),
  // It has no rule here, since a refused flag is repeated with its password.
  dataUrl: name('The MongoDB database for data sets, which is erased. It must be empty at first'),
  timeout: whole('Milliseconds that a step may wait', 1, LONGEST_TIMEOUT_MS),
  strict: flag('Fail on app errors, ambiguous targets and stale requests'),
  concurrency: whole('How many journeys run at once', 1, 64),
  appDirectory: name('Where lowdefy.yaml is, if not in the config directory'),
  journeysDirectory: name('Where the journey files are'),
  output: name('Where screenshots and reports go'),
  reporter: either(
    { type: ['string'], description: reporter.description } as Schema<Input<typeof reporter>>,
    list(reporter),
  ),
};
settingKeys.reporter.rule = (given) =>
  typeof given === 'string' && !REPORTERS.includes(given as ReporterName)
    ? `"reporter" must be ${REPORTERS.join(' or ')}, but is ${quote(given)}.`
    : undefined;

/** No flag gives these. */
const fileKeys = { ...settingKeys, tasks: tasksSchema };

export const settingsSchema = object(fileKeys);
export const optionsSchema = object({ ...fileKeys, configDirectory: name("The app's folder") });

export type GivenSettings = Input<typeof settingsSchema>;

export interface RunnerOptions extends Omit<GivenSettings, 'reporter'> {
  /** The app's folder, with its settings file and `.env`. By default the working directory. */
  configDirectory?: string;
}

/** The settings, and what only a flag can give. */
export interface Flags extends GivenSettings {
  configDirectory?: string;
  port?: number;
  devDirectory?: string;
  refResolver?: string;
  disableTelemetry?: boolean;
  headed?: boolean;
  slowMo?: number;
  trace?: boolean;
  updateScreenshots?: boolean;
  coverage?: boolean;
  tools?: 'default' | 'all';
  allowAuthoring?: boolean;
  /** The CDP address of a developer's own browser. */
  attach?: string;
  /** From Playwright's global set-up, to its workers. */
  sharedData?: SharedData;
}

const DEFAULTS = {
  blockSelector: BLOCK_SELECTOR,
  userCookie: 'plain' as UserCookie,
  timeout: DEFAULT_TIMEOUT_MS,
  strict: false,
  output: '.lowdefy/journeys',
};

export type Settings = Flags & typeof DEFAULTS;

function readSettingsFile(directory: string): GivenSettings {
  const path = [SETTINGS_FILE, SETTINGS_FILE.replace(/yaml$/, 'yml')]
    .map((file) => join(directory, file))
    .find(existsSync);
  if (!path) return {};
  const { documents, problems } = readYaml(path, path);
  const [document, second] = documents;
  const checked = document && checkSource(document, settingsSchema, 'The file');
  problems.push(...(checked?.problems ?? []));
  if (second)
    problems.push({
      at: second.at,
      message: 'The settings are one YAML document. Remove the --- above this.',
    });
  if (problems.length === 0) return (checked?.value ?? {}) as GivenSettings;
  const lines = problems.map(({ at, message }) => `${describePosition(at)}: ${message}`);
  throw new InvalidInputError(lines.join('\n'));
}

/** Flags win over the file. Paths in the file are relative to it; those in flags are absolute by now. */
export function resolveSettings(directory: string, flags: Flags): Settings {
  const given = Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined));
  const file = readSettingsFile(directory);
  // A flag that says how to start the app also wins over an address in the file.
  if (flags.devCommand) delete file.url;
  if (process.env.LOWDEFY_JOURNEYS_BROWSER) delete file.browser;
  if (file.browser && /[/\\]/.test(file.browser)) file.browser = resolve(directory, file.browser);
  if (file.mongod && /[/\\]/.test(file.mongod)) file.mongod = resolve(directory, file.mongod);
  const settings: Settings = { ...DEFAULTS, ...file, ...given };
  const journeysDirectory = settings.journeysDirectory && resolve(directory, settings.journeysDirectory);
  const appDirectory = settings.appDirectory && resolve(directory, settings.appDirectory);
  return { ...settings, output: resolve(directory, settings.output), journeysDirectory, appDirectory };
}
