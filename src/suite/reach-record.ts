/** The pages that each journey reached when it passed, which `--changed` goes by. */

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathFrom, realPathOf } from '../base/paths.js';
import { list, name, object, record, whole } from '../base/schema/schema.js';
import { findProblems } from '../base/schema/validate.js';
import { replaceRecord } from '../capture/artifacts.js';
import type { JourneyFile, LoadedJourney } from '../journey/load.js';
import { readQuietly } from '../lowdefy/app-folder.js';
import { parseJson } from '../lowdefy/call-body.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import { pagesByFile } from '../lowdefy/config/page-files.js';
import type { Project } from '../project/project.js';
import { SETTINGS_FILE, type Settings } from '../project/settings.js';
import { inputsOf } from './journey-inputs.js';

const REACH_FILE = 'reached.json';
/** Of one journey, so that going back to an earlier version of the app finds its pass. */
const MOST_PASSES = 4;

interface Pass {
  pages: string[];
  /** Stands for the contents of the journey's files, of those pages' files, and of what the whole app shares. */
  basis: string;
}

const stored = object(
  {
    generator: name(''),
    formatVersion: whole('', 1, 1),
    journeys: record('', list(object({ pages: list(name('')), basis: name('') }, ['pages', 'basis']))),
  },
  ['formatVersion', 'journeys'],
);

const digestOf = (content: string | Buffer): string => createHash('sha1').update(content).digest('base64url');

/** Reads the app's files at once, so that an edit during a run does not count as tested. */
export class ReachRecord {
  /** By real path. */
  readonly pagesByFile: Map<string, Set<string>>;
  private readonly path: string;
  private readonly digests = new Map<string, string>();
  private readonly shared: string;
  private readonly passes: Map<string, Pass[]>;
  private readonly noted = new Set<string>();

  constructor(
    private readonly project: Project,
    private readonly settings: Settings,
    index: AppIndex,
  ) {
    this.path = join(settings.output, REACH_FILE);
    this.pagesByFile = new Map(
      Array.from(settings.refResolver ? [] : pagesByFile(index), ([path, pages]) => [
        realPathOf(path),
        pages,
      ]),
    );
    const others = [
      ...project.sourceVersions(settings).keys(),
      ...index.versions.keys(),
      join(project.directory, SETTINGS_FILE),
    ]
      .map(realPathOf)
      .filter((path) => !this.pagesByFile.has(path));
    this.shared = digestOf(this.digestOfFiles(others) + [...index.pages.keys()].join('\n'));
    this.digestOfFiles([...this.pagesByFile.keys()]);
    this.passes = this.read() ?? new Map();
  }

  /** Undefined unless it has passed on those pages as they are now. */
  pagesOf(file: JourneyFile, loaded: LoadedJourney): string[] | undefined {
    return this.passes.get(this.keyOf(file, loaded))?.find((pass) => this.isCurrent(pass, file, loaded))
      ?.pages;
  }

  /** Whether it has passed on any version of the app. */
  knows(file: JourneyFile, loaded: LoadedJourney): boolean {
    return (this.passes.get(this.keyOf(file, loaded)) ?? []).length > 0;
  }

  /** With no `pages`, the journey did not pass, or what it reached is not known. */
  note(file: JourneyFile, loaded: LoadedJourney, pages: string[] | undefined): void {
    const key = this.keyOf(file, loaded);
    const others = (this.passes.get(key) ?? []).filter((pass) => !this.isCurrent(pass, file, loaded));
    const own = pages ? [{ pages, basis: this.basisOf(pages, file, loaded) }] : [];
    this.passes.set(key, [...own, ...others].slice(0, MOST_PASSES));
    this.noted.add(key);
  }

  /** Another command, such as a shard, may have written the file meanwhile. One that is not ours is left alone. */
  async save(): Promise<void> {
    const merged = this.read();
    if (!merged || this.noted.size === 0) return;
    for (const key of this.noted) merged.set(key, this.passes.get(key) ?? []);
    const journeys = Object.fromEntries(merged);
    await replaceRecord(
      this.path,
      JSON.stringify({ generator: 'lowdefy-journeys', formatVersion: 1, journeys }),
    );
  }

  private read(): Map<string, Pass[]> | undefined {
    const text = readQuietly(this.path, String);
    if (text === undefined) return new Map();
    const saved = parseJson(text) as { journeys: Record<string, Pass[]> };
    if (findProblems(stored, saved).length === 0) return new Map(Object.entries(saved.journeys));
    return text.startsWith('{"generator":"lowdefy-journeys"') ? new Map() : undefined;
  }

  private keyOf({ path }: JourneyFile, { journey }: LoadedJourney): string {
    return `${pathFrom(this.project.directory, path)}: ${journey.name}`;
  }

  private isCurrent({ pages, basis }: Pass, file: JourneyFile, loaded: LoadedJourney): boolean {
    return basis === this.basisOf(pages, file, loaded);
  }

  private basisOf(pages: string[], file: JourneyFile, loaded: LoadedJourney): string {
    const { project, settings } = this;
    const ofPages = [...this.pagesByFile]
      .filter(([, ids]) => pages.some((id) => ids.has(id)))
      .map(([path]) => path);
    const own = inputsOf(file, loaded, [project.directory, project.journeysDirectory(settings)]);
    // Two journeys of one file may have the same name.
    return digestOf(`${this.shared} ${loaded.at.line} ${this.digestOfFiles([...own, ...ofPages])}`);
  }

  private digestOfFiles(paths: string[]): string {
    const lines = [...new Set(paths)].map((path) => {
      if (!this.digests.has(path)) this.digests.set(path, contentDigest(path));
      return `${pathFrom(this.project.directory, path)} ${this.digests.get(path)}`;
    });
    return digestOf(lines.sort().join('\n'));
  }
}

function contentDigest(path: string): string {
  try {
    return digestOf(readFileSync(path));
  } catch {
    return 'missing';
  }
}
