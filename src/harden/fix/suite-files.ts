/** The journey files that `--fix` writes to. What it has written is read back, and undone unless it is what was proven. */

import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { addToFile, textIn } from '../../authoring/journey-file.js';
import { isSame } from '../../authoring/loosen.js';
import { realPathOf } from '../../base/paths.js';
import { messageOf } from '../../base/text/wording.js';
import { groupBy } from '../../base/values/group-by.js';
import { writeWhole } from '../../base/write-whole.js';
import type { JourneyFile, LoadedJourney } from '../../journey/load.js';
import type { Journey } from '../../journey/schema.js';
import type { Project } from '../../project/project.js';
import type { Step } from '../../steps/index.js';
import { selectInProject } from '../../suite/select.js';
import { type Subject, subjectsIn } from '../subject.js';
import { type Insertion, oncePerList, stepsWith } from './additions.js';
import { asSaved } from './as-saved.js';
import { applyEdits, type Edit, WrittenSteps } from './written-steps.js';

/** For a new journey whose origin is in a file that others use. */
const OWN_FILE = 'hardened.yaml';

const isReadOnly = (path: string): boolean => (statSync(path).mode & 0o200) === 0;

export class SuiteFiles {
  readonly names: Set<string>;
  /** The project's journeys, selected or not, as they were at the start. */
  readonly journeys: Subject[];
  private readonly texts = new Map<string, string>();
  private readonly shared: Set<string>;
  private readonly written = new WeakMap<LoadedJourney, WrittenSteps | undefined>();

  /** Make it as soon as the files have been loaded, so that a later edit to one is noticed. */
  constructor(
    private readonly project: Project,
    private readonly workingDirectory: string,
    files: JourneyFile[],
  ) {
    const all = [...files, ...selectInProject(project, { paths: [] }, workingDirectory).all];
    for (const { path } of all) this.texts.set(path, textIn(path));
    this.shared = new Set(all.flatMap(({ uses }) => [...uses]));
    this.journeys = [...new Map(all.map((file) => [file.path, file])).values()].flatMap((file) =>
      subjectsIn(file),
    );
    this.names = new Set(all.flatMap(({ journeys }) => journeys.map(({ journey }) => journey.name)));
  }

  /** Where a check before the step of this index would go. Undefined when other journeys would get it too. */
  slotOf(subject: Subject, index: number): number | undefined {
    if (subject.origin) return index;
    return this.isShared(subject.file) ? undefined : this.writtenOf(subject)?.slotOf(index);
  }

  /** The `_ref`s of the journey that these steps hold in full. */
  refsAmong(steps: Step[], origin: Subject): { steps: Step[]; ref?: unknown }[] {
    const isWhole = (own: Step[]): boolean =>
      own.length > 0 && own.every((step, offset) => steps[steps.indexOf(own[0] as Step) + offset] === step);
    return (
      this.writtenOf(origin)?.items.filter((item) => item.ref !== undefined && isWhole(item.steps)) ?? []
    );
  }

  pathOf({ file }: Subject): string {
    return this.isShared(file) ? join(this.project.journeysDirectory(), OWN_FILE) : file.path;
  }

  /** A new journey as it is saved. It keeps the `_ref`s of its origin where it can. */
  savedJourney(subject: Subject, insertions: Insertion[]): Journey {
    const all = stepsWith(subject.steps, insertions);
    const refs = this.refsAmong(all, subject.origin ?? subject);
    const steps = all.flatMap((step) => {
      const item = refs.find((each) => each.steps.includes(step));
      return !item ? asSaved(step, subject.file) : item.steps[0] === step ? (item.ref as Step) : [];
    });
    return { ...asSaved(subject.loaded.journey, subject.file), name: subject.name, steps };
  }

  /** All the changes are to one file. Gives the file as it is now, or says why it was left alone. */
  write(path: string, changes: Map<Subject, Insertion[]>, saved: Journey[]): JourneyFile | string {
    const [text, existed] = [textIn(path), existsSync(path)];
    if (text !== (this.texts.get(path) ?? '')) return 'it was edited during the run';
    if (existed && isReadOnly(path)) return 'it is read-only';
    const edits = oncePerList(changes).flatMap(([subject, insertions]) =>
      subject.origin ? [] : this.editsOf(subject, insertions),
    );
    const wanted = [...changes].map(([{ loaded, steps }, insertions]) => ({
      ...loaded.journey,
      steps: stepsWith(steps, insertions),
    }));
    let fault = 'it would not have read back as it was tried';
    try {
      if (edits.length > 0) writeWhole(path, applyEdits(text, edits));
      for (const journey of saved) addToFile(path, journey);
      const [file] = selectInProject(this.project, { paths: [path] }, this.workingDirectory).all;
      if (file && wanted.every((journey) => file.journeys.some((each) => isSame(each.journey, journey)))) {
        this.texts.set(path, textIn(path));
        return file;
      }
    } catch (error) {
      fault = `it cannot be written (${messageOf(error)})`;
    }
    if (!existed) rmSync(path, { force: true });
    else if (textIn(path) !== text) writeWhole(path, text);
    return fault;
  }

  private editsOf(subject: Subject, insertions: Insertion[]): Edit[] {
    const written = this.writtenOf(subject) as WrittenSteps;
    const isJson = /\.json$/i.test(subject.file.path);
    return [...groupBy(insertions, ({ index }) => written.slotOf(index) as number)].map(([slot, own]) =>
      written.edit(
        slot,
        own.map(({ step }) => asSaved(step, subject.file)),
        { isJson },
      ),
    );
  }

  private isShared({ path }: JourneyFile): boolean {
    return this.shared.has(realPathOf(path));
  }

  private writtenOf({ file, loaded }: Subject): WrittenSteps | undefined {
    if (!this.written.has(loaded))
      this.written.set(loaded, WrittenSteps.find(this.texts.get(file.path) ?? '', loaded));
    return this.written.get(loaded);
  }
}
