import { realpathSync } from 'node:fs';
import type { Path, Problem } from '../base/schema/problem.js';
import { Secrets } from '../base/text/secrets.js';
import { quote } from '../base/text/wording.js';
import { checkSource } from '../base/yaml/check-source.js';
import {
  type Budget,
  childOf,
  ExpansionError,
  expand,
  hasOperator,
  newBudget,
  type Operator,
  textOf,
} from '../base/yaml/expand.js';
import { readYaml } from '../base/yaml/read-yaml.js';
import {
  describeProblem,
  type FileProblem,
  follow,
  type Position,
  type Source,
  sourceOf,
} from '../base/yaml/source.js';
import { expandCases, hasCases, type Row } from './cases.js';
import { checkData } from './check-data.js';
import { checkTasks } from './check-tasks.js';
import { JOURNEY_FILE } from './find-files.js';
import { mentionsInSteps } from './mentions.js';
import { checkUploads, findProjectFile } from './project-files.js';
import { type LoadContext, refPass } from './refs.js';
import { fileJourneySchema, type Journey } from './schema.js';
import { signInFilesOf } from './sign-in-files.js';
import { _unique, asWritten } from './unique.js';

export interface LoadedJourney {
  journey: Journey & { name: string };
  at: Position;
  row?: Row;
  /** The place of any part of the journey. */
  placeOf(path: Path): Position;
}

/** A journey that cannot run, or a part of the file in which none could be made out. */
export interface InvalidJourney {
  name?: string;
  /** Undefined when they could not be read. */
  tags?: string[];
  problems: FileProblem[];
}

export interface JourneyFile {
  path: string;
  /** As messages name it. */
  file: string;
  journeys: LoadedJourney[];
  invalid: InvalidJourney[];
  /** What `_env` has brought. */
  secrets: string[];
  /** The variable behind each of those that its own journeys have. */
  variables: Map<string, string>;
  /** The real paths of the files that it takes by `_ref` and `_signIn`. */
  uses: Set<string>;
}

/** The one journey of a file that `_signIn` names. A text says why it cannot be used. */
export function loadSignIn(
  name: string,
  context: LoadContext,
): { file: JourneyFile; loaded: LoadedJourney } | string {
  const found = findProjectFile(context.roots, name);
  if ('fault' in found) return found.fault;
  if (!JOURNEY_FILE.test(name)) return `"_signIn" takes a YAML or JSON file, which ${quote(name)} is not.`;
  const file = loadJourneyFile(found.path, { ...context, isSignIn: true });
  const [[problem], [loaded, second]] = [problemsOf(file), file.journeys];
  const lead = '"_signIn" takes a file with one whole journey, with "pageId" and "steps"';
  if (problem) return `${lead}. ${describeProblem(problem)}`;
  if (!loaded || second) return `${lead}, and ${quote(name)} has ${file.journeys.length}.`;
  return loaded.journey.data === undefined
    ? { file, loaded }
    : `${quote(name)} has "data". A sign-in runs on the data of the journey that names it.`;
}

function checkSignIns(journey: Journey, { secrets, uses }: JourneyFile, context: LoadContext): Problem[] {
  return signInFilesOf(journey).flatMap(({ file, path }) => {
    if (context.isSignIn)
      return { message: 'A journey that signs in cannot have a "_signIn" of its own.', path };
    const signIn = journey.deprecated ? undefined : loadSignIn(file, context);
    if (typeof signIn !== 'object') return signIn ? { message: signIn, path } : [];
    secrets.push(...signIn.file.secrets);
    for (const used of [realpathSync(signIn.file.path), ...signIn.file.uses]) uses.add(used);
    return [];
  });
}

/** A sign-in is no test, so it needs no name of its own. */
function named(journey: Source, name: string): Source {
  if (journey.kind !== 'map' || journey.entries.has('name')) return journey;
  const entry = { keyAt: journey.at, node: sourceOf(name, journey.at) };
  return { ...journey, entries: new Map(journey.entries).set('name', entry) };
}

/** The faults of the uploads, tasks and sign-ins that a journey names; or, when those are sound, of its baselines. */
function checkNamedFiles(journey: Journey, loaded: JourneyFile, context: LoadContext): Problem[] {
  const [{ secrets }, { roots, tasks }] = [loaded, context];
  const mentions = mentionsInSteps(journey.steps);
  const missing = [
    ...checkUploads(mentions, roots),
    ...checkTasks(mentions, tasks),
    ...checkSignIns(journey, loaded, context),
  ];
  if (missing.length > 0) return missing;
  return mentions
    .filter(({ kind, name }) => kind === 'baseline' && secrets.includes(name))
    .map(({ path }) => ({
      message: 'A baseline is a file, so its name cannot be a secret from "_env".',
      path,
    }));
}

/** One journey after its `_ref`s, as one for each row of its `cases`. */
function loadRows(template: Source, loaded: JourneyFile, context: LoadContext, budget: Budget): void {
  const _env: Operator = (argument, at) => {
    const variable = textOf(argument);
    if (variable === undefined)
      throw new ExpansionError('"_env" takes the name of an environment variable.', argument.at);
    if (textOf(childOf(template, 'deprecated')) === 'true') return { kind: 'scalar', at, value: variable };
    const value = process.env[variable];
    if (typeof value !== 'string')
      throw new ExpansionError(`The environment variable ${quote(variable)} is not set.`, at);
    if (!loaded.secrets.includes(value)) loaded.secrets.push(value);
    loaded.variables.set(value, variable);
    return { kind: 'scalar', at, value };
  };
  const isPlain = !hasOperator(template) && !hasCases(template);
  for (const { source: filled, row } of isPlain
    ? [{ source: template, row: undefined }]
    : expandCases(template, budget)) {
    const source = isPlain ? filled : expand(filled, { operators: { _env, _unique }, budget: newBudget() });
    const { value, problems } = checkSource(source, fileJourneySchema);
    const journey = value as LoadedJourney['journey'];
    const placeOf = (path: Path): Position => follow(source, path).node.at;
    if (problems.length === 0)
      problems.push(
        ...checkNamedFiles(journey, loaded, context).map(({ message, path }) => ({
          message,
          at: placeOf(path),
        })),
      );
    if (problems.length === 0 && journey.checkpoint !== undefined) {
      const message = context.checkCheckpoint(journey.checkpoint, journey.pageId ?? '');
      if (message) problems.push({ message, at: placeOf(['checkpoint']) });
    }
    if (problems.length === 0 && !journey.deprecated) {
      const data = checkData(journey, context.roots[0], context.appIndex);
      problems.push(
        ...data.problems.map(({ message, path }) => ({ message, at: placeOf(path) })),
        ...data.inFile,
        ...checkSignIns({ steps: [], people: data.set?.users }, loaded, context).map(({ message }) => ({
          message,
          at: placeOf(['data']),
        })),
      );
    }
    if (problems.length === 0) loaded.journeys.push({ journey, at: source.at, row, placeOf });
    else loaded.invalid.push(invalidJourney(source, problems));
  }
}

function invalidJourney(source: Source, problems: FileProblem[]): InvalidJourney {
  const tags = childOf(source, 'tags');
  const name = textOf(childOf(source, 'name'));
  const listed = tags?.kind === 'list' ? tags.items.map(textOf) : undefined;
  return {
    name,
    tags: name !== undefined && !tags ? [] : listed?.every((tag) => tag !== undefined) ? listed : undefined,
    problems,
  };
}

export function loadJourneyFile(path: string, context: LoadContext): JourneyFile {
  const file = context.nameOf(path);
  const { documents, problems } = readYaml(path, file);
  const loaded: JourneyFile = {
    path,
    file,
    journeys: [],
    invalid: problems.length > 0 ? [{ problems }] : [],
    secrets: [],
    variables: new Map(),
    uses: new Set(),
  };
  const onRef = (used: string): unknown => loaded.uses.add(used);
  const itemsOf = (source: Source): Source[] => (source.kind === 'list' ? source.items : [source]);
  const [refBudget, rowBudget] = [newBudget(), newBudget()];
  const attempt = (source: Source, work: () => void): void => {
    try {
      if (refBudget.values >= 0 && rowBudget.values >= 0) work();
    } catch (error) {
      if (!(error instanceof ExpansionError)) throw error;
      loaded.invalid.push(invalidJourney(source, [error.problem]));
    }
  };
  for (const written of documents.flatMap(itemsOf)) {
    attempt(written, () => {
      const whole = hasOperator(written)
        ? expand(written, refPass({ ...context, onRef }, refBudget, [realpathSync(path)]))
        : written;
      for (const template of written.kind === 'map' ? itemsOf(whole) : [whole])
        attempt(template, () =>
          loadRows(context.isSignIn ? named(template, file) : template, loaded, context, rowBudget),
        );
    });
  }

  const secrets = new Secrets(loaded.secrets);
  const shown = (text: string): string => asWritten(secrets.hide(text));
  for (const { journey, row } of loaded.journeys)
    for (const each of row ? [journey, row] : [journey]) each.name = shown(each.name);
  for (const { journey } of loaded.journeys) journey.tags &&= journey.tags.map(shown);
  for (const problem of loaded.invalid.flatMap((journey) => journey.problems))
    problem.message = shown(problem.message);
  for (const journey of loaded.invalid) journey.name &&= shown(journey.name);
  return loaded;
}

/** The `_env` values of all the files, since one journey may put a secret where another sees it. */
export const secretsOf = (files: JourneyFile[]): string[] => [
  ...new Set(files.flatMap(({ secrets }) => secrets)),
];

/** Invalid ones included. */
export const countJourneys = (files: JourneyFile[]): number =>
  files.reduce((sum, { journeys, invalid }) => sum + journeys.length + invalid.length, 0);

/** Each problem once, though it may be in every row of a table. */
export function problemsOf({ invalid }: JourneyFile): FileProblem[] {
  return [
    ...new Map(
      invalid.flatMap(({ problems }) => problems).map((problem) => [describeProblem(problem), problem]),
    ).values(),
  ];
}
