import { existsSync, realpathSync, statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { pathFrom } from '../base/paths.js';
import { normalise } from '../base/text/matching.js';
import { suggest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import { findJourneyFiles } from '../journey/find-files.js';
import { type JourneyFile, loadJourneyFile } from '../journey/load.js';
import { type LoadContext, newLoadContext } from '../journey/refs.js';
import type { Project } from '../project/project.js';
import { refuseSharedBaselines } from './baseline-owners.js';

/** What a caller asks for. */
export interface Criteria {
  paths: string[];
  filters?: string[];
  tags?: string[];
}

export interface Selector extends Criteria {
  /** Paths are relative to this, and files are named from it. */
  workingDirectory: string;
  configDirectory: string;
  /** Given only when it is not the default. */
  journeysDirectory?: string;
  tasks?: LoadContext['tasks'];
  /** Without it, data sets are not checked against the app's connections. */
  appIndex?: LoadContext['appIndex'];
}

export interface Shard {
  /** From 1. */
  index: number;
  total: number;
}

/** Deals journeys out in turn, so that the long ones of one file spread. An invalid file counts as one. */
export function takeShard(files: JourneyFile[], { index, total }: Shard): JourneyFile[] {
  let dealt = 0;
  const isOurs = (): boolean => dealt++ % total === index - 1;
  return files
    .map((file) => ({
      ...file,
      invalid: file.invalid.length > 0 && isOurs() ? file.invalid : [],
      journeys: file.journeys.filter(isOurs),
    }))
    .filter((file) => !isEmpty(file));
}

export interface Selection {
  files: JourneyFile[];
  /** The same files, and others, before they were filtered. */
  all: JourneyFile[];
  /** Files that hold nothing. */
  emptyFiles: string[];
  /** Why something that was asked for selects nothing. */
  misses: string[];
  /** Where journeys were looked for, when no path was given. */
  directory: string;
}

const isEmpty = ({ journeys, invalid }: JourneyFile): boolean => journeys.length + invalid.length === 0;

function filterByName(files: JourneyFile[], filters: string[], misses: string[]): JourneyFile[] {
  if (filters.length === 0) return files;
  const fits = (name: string, filter: string): boolean =>
    normalise(name).toLowerCase().includes(normalise(filter).toLowerCase());
  const names = files.flatMap(({ journeys, invalid }) => [
    ...journeys.map(({ journey }) => journey.name),
    ...invalid.flatMap(({ name }) => name ?? []),
  ]);
  for (const filter of filters.filter((each) => !names.some((name) => fits(name, each)))) {
    misses.push(`No journey's name contains ${quote(filter)}.${suggest(filter, names)}`);
  }
  // A journey too broken to have a name might be the journey that was meant.
  const wanted = (name?: string): boolean =>
    name === undefined || filters.some((filter) => fits(name, filter));
  return files.map(({ journeys, invalid, ...names }) => ({
    ...names,
    journeys: journeys.filter(({ journey }) => wanted(journey.name)),
    invalid: invalid.filter(({ name }) => wanted(name)),
  }));
}

function filterByTag(
  files: JourneyFile[],
  tags: string[],
  all: JourneyFile[],
  misses: string[],
): JourneyFile[] {
  if (tags.length === 0) return files;
  const known = all
    .flatMap(({ journeys, invalid }) => [...journeys.map(({ journey }) => journey), ...invalid])
    .flatMap((journey) => journey.tags ?? []);
  for (const tag of tags.filter((each) => !known.includes(each)))
    misses.push(`No journey has the tag ${quote(tag)}.${suggest(tag, known, 'Tags')}`);
  const wanted = (own: string[]): boolean => own.some((tag) => tags.includes(tag));
  return files.map((file) => ({
    ...file,
    journeys: file.journeys.filter(({ journey }) => wanted(journey.tags ?? [])),
    invalid: file.invalid.filter((journey) => !journey.tags || wanted(journey.tags)),
  }));
}

export function selectJourneys({
  workingDirectory,
  configDirectory,
  journeysDirectory,
  appIndex = () => undefined,
  paths,
  filters = [],
  tags = [],
  tasks,
}: Selector): Selection {
  const nameOf = (path: string): string => {
    const near = relative(workingDirectory, path);
    return near.startsWith(`..${sep}..`) ? path : pathFrom(workingDirectory, path) || '.';
  };
  const directory = journeysDirectory ?? resolve(configDirectory, 'tests/journeys');
  const place = (path: string): string =>
    [workingDirectory, configDirectory].map((base) => resolve(base, path)).find(existsSync) ??
    resolve(workingDirectory, path);
  const mustSelect = paths.length > 0 || journeysDirectory !== undefined;
  const context = newLoadContext({ roots: [configDirectory, directory], nameOf, appIndex, tasks });
  const loaded = new Map<string, JourneyFile>();
  const misses: string[] = [];
  const load = (path: string): JourneyFile => {
    const real = existsSync(path) ? realpathSync(path) : path;
    const file = loaded.get(real) ?? loadJourneyFile(path, context);
    loaded.set(real, file);
    return file;
  };

  for (const root of paths.length > 0 ? paths.map(place) : [directory]) {
    const stats = statSync(root, { throwIfNoEntry: false });
    const found = stats?.isDirectory() ? findJourneyFiles(root) : stats ? [root] : [];
    const files = found.map(load);
    if (mustSelect && files.every(isEmpty))
      misses.push(stats ? `No journeys in ${nameOf(root)}.` : `No such file or folder: ${nameOf(root)}.`);
  }
  const all = refuseSharedBaselines([...loaded.values()], () =>
    existsSync(directory) ? findJourneyFiles(directory).map(load) : [],
  );
  const files = filterByTag(filterByName(all, filters, misses), tags, all, misses).filter(
    (file) => !isEmpty(file),
  );
  if (files.length === 0 && misses.length === 0 && tags.length > 0)
    misses.push('No journey has both one of those names and one of those tags.');
  return {
    files,
    all,
    emptyFiles: all.filter(isEmpty).map(({ file }) => file),
    misses,
    directory: nameOf(directory),
  };
}

/** How every door selects. */
export function selectInProject(
  project: Project,
  criteria: Criteria,
  workingDirectory = process.cwd(),
): Selection {
  const { journeysDirectory, tasks } = project.settings();
  return selectJourneys({
    ...criteria,
    workingDirectory,
    configDirectory: project.directory,
    tasks,
    journeysDirectory,
    appIndex: () => project.appIndex(),
  });
}
