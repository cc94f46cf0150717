/** The journeys that an edit can affect. In doubt, a journey is among them. */

import { basename, join, sep } from 'node:path';
import { isInside, pathFrom, realPathOf } from '../base/paths.js';
import { count } from '../base/text/wording.js';
import { DATA_FOLDER } from '../data/data-set.js';
import { JOURNEY_FILE } from '../journey/find-files.js';
import type { JourneyFile, LoadedJourney } from '../journey/load.js';
import type { Roots } from '../journey/project-files.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import { ANY_FILE } from '../lowdefy/config/config-files.js';
import type { Project } from '../project/project.js';
import type { Settings } from '../project/settings.js';
import { inputsOf } from './journey-inputs.js';
import { ReachRecord } from './reach-record.js';
import type { Selection } from './select.js';

export interface Affected {
  files: JourneyFile[];
  leftOut: number;
  /** Why more are run than the edit may need. */
  doubt?: string;
  /** The app's own files were edited, so its build may have failed, though no journey goes there. */
  touchesApp: boolean;
  /** Set when the edit is to these pages, and to nothing else. */
  onlyPages?: Set<string>;
}

const NOTES = /\.md$|^(LICEN[CS]E|\.gitignore|\.gitattributes|\.editorconfig)$/i;

/** Sorts out the files that can only matter to a journey that names them. */
function appFilesAmong(
  changed: string[],
  { all }: Pick<Selection, 'all'>,
  roots: Roots,
  index?: AppIndex,
): string[] {
  const config = new Set(Array.from(index?.versions.keys() ?? [], realPathOf));
  const [configDirectory, journeysDirectory] = roots;
  // A folder that holds the app too holds more than journeys.
  const folders = [journeysDirectory, join(configDirectory, DATA_FOLDER)]
    .map(realPathOf)
    .filter((folder) => !isInside(folder, configDirectory));
  const journeys = new Set(all.flatMap(({ path, uses }) => [realPathOf(path), ...uses]));
  const inputs = new Set(
    all.flatMap((file) => file.journeys.flatMap((loaded) => inputsOf(file, loaded, roots))),
  );
  // Any other file there may be read by a task, or by the app. One that would be a journey may have been deleted.
  const wouldBeJourney = (path: string): boolean =>
    JOURNEY_FILE.test(path) && !/^(_|\.\.)|\/_/.test(pathFrom(realPathOf(journeysDirectory), path));
  const isOfJourneys = (path: string): boolean =>
    journeys.has(path) ||
    (folders.some((folder) => isInside(folder, path)) && (inputs.has(path) || wouldBeJourney(path)));
  // Any other kind of app may make a page of a note.
  const isNote = (path: string): boolean =>
    index !== undefined &&
    !index.reads.includes(ANY_FILE) &&
    NOTES.test(basename(path)) &&
    !path.includes(`${sep}public${sep}`);
  return changed.filter((path) => config.has(path) || !(isOfJourneys(path) || isNote(path)));
}

export function takeAffected(
  project: Project,
  settings: Settings,
  selection: Pick<Selection, 'files' | 'all'>,
  changedPaths: string[],
): Affected {
  const roots: Roots = [project.directory, project.journeysDirectory(settings)];
  const isOutput = (path: string): boolean =>
    /[\\/](\.lowdefy|node_modules)[\\/]/.test(`${sep}${pathFrom(project.directory, path)}${sep}`) ||
    (isInside(settings.output, path) && !isInside(settings.output, project.directory));
  const changed = changedPaths.filter((path) => !isOutput(path)).map(realPathOf);
  const index = project.appIndex(settings);
  const ofApp = appFilesAmong(changed, selection, roots, index);
  const record = index && ofApp.length > 0 ? new ReachRecord(project, settings, index) : undefined;
  const everything = (doubt: string): Affected => ({
    files: selection.files,
    leftOut: 0,
    doubt,
    touchesApp: true,
  });
  const shared = ofApp.find((path) => !record?.pagesByFile.has(path));
  if (shared) return everything(`${pathFrom(project.directory, shared)} may change any page`);
  const [gap] = record
    ? (index?.gaps ?? []).filter(({ at }) =>
        changed.includes(realPathOf(join(settings.appDirectory ?? project.directory, at.file))),
      )
    : [];
  if (gap) return everything(`${gap.at.file} cannot be read in full`);

  const pages = new Set(ofApp.flatMap((path) => [...(record?.pagesByFile.get(path) ?? [])]));
  let [leftOut, unknown] = [0, 0];
  const isEdited = (file: JourneyFile, loaded: LoadedJourney): boolean =>
    inputsOf(file, loaded, roots).some((path) => changed.includes(path));
  const isAffected = (file: JourneyFile, loaded: LoadedJourney): boolean => {
    if (isEdited(file, loaded)) return true;
    if (!record || loaded.journey.deprecated) return false;
    const reached = record.pagesOf(file, loaded);
    if (!reached && !record.knows(file, loaded)) unknown += 1;
    return reached?.some((id) => pages.has(id)) ?? true;
  };
  const files = selection.files.flatMap((file) => {
    const journeys = file.journeys.filter((loaded) => isAffected(file, loaded));
    leftOut += file.journeys.length - journeys.length;
    return journeys.length + file.invalid.length > 0 ? { ...file, journeys } : [];
  });
  const doubt =
    unknown > 0
      ? `no pass of ${count(unknown, 'journey')} is on record, so what they reach is not known`
      : undefined;
  const hasLostTrack =
    record &&
    leftOut === 0 &&
    !selection.files.some((file) => file.journeys.some((loaded) => record.pagesOf(file, loaded)));
  const lost = hasLostTrack
    ? 'none has passed on its pages, and on the list of pages, as they are now'
    : undefined;
  const isOfPagesAlone = !selection.files.some((file) =>
    file.journeys.some((loaded) => isEdited(file, loaded)),
  );
  const onlyPages = isOfPagesAlone ? pages : undefined;
  return { files, leftOut, doubt: doubt ?? lost, touchesApp: ofApp.length > 0, onlyPages };
}

export function describeAffected({ leftOut, doubt }: Affected, edit: string): string {
  const reason = leftOut > 0 ? ` that ${edit} cannot affect` : '';
  return `Left out ${count(leftOut, 'journey')}${reason}${doubt ? `. In doubt, a journey runs: ${doubt}` : ''}.`;
}
