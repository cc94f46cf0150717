/** One hardening: clean runs, then the mutants, then the checks that kill the survivors. */

import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { CannotRunError, NothingCanRunError } from '../base/errors.js';
import { isLoopback } from '../base/text/address.js';
import { Secrets } from '../base/text/secrets.js';
import { count, firstLine, messageOf } from '../base/text/wording.js';
import type { Position } from '../base/yaml/source.js';
import { type JourneyFile, secretsOf } from '../journey/load.js';
import type { Project } from '../project/project.js';
import type { Settings } from '../project/settings.js';
import { type Affected, describeAffected, takeAffected } from '../suite/affected.js';
import { Catalogue } from './catalogue.js';
import { Fixer } from './fix/fixer.js';
import { type Fix, saveAdditions } from './fix/save.js';
import { SuiteFiles } from './fix/suite-files.js';
import { Judge } from './judge.js';
import { Lab } from './lab.js';
import { type Mutant, tally } from './mutant.js';
import type { HardenOptions } from './options.js';
import { type Hardening, type LeftOut, resultOf } from './result.js';
import { type Subject, subjectsIn } from './subject.js';

function assertMayBreak(project: Project, { allowWrites, allowWritesName }: HardenOptions): void {
  const { url } = project.server.status(project.settings().url);
  if (url && !isLoopback(url) && !allowWrites)
    throw new CannotRunError(
      `A mutant can make the app write wrong data, and ${new URL(url).host} is not on loopback. If you can lose that app's data, give ${allowWritesName}.`,
    );
}

function describeRisk(subjects: Subject[], { beforeEach }: Settings): string {
  const { length: withData } = subjects.filter(({ hasData }) => hasData);
  const others = subjects.length - withData;
  const where =
    others === 0
      ? 'Each journey here gets its data set afresh, but what the app sends elsewhere is not undone.'
      : `${count(others, 'journey here has', 'journeys here have')} no data set, so ${beforeEach ? 'your beforeEach command has to reset the data' : 'use an app whose data you can lose'}.`;
  return `A mutant can make the app write wrong data. ${where}`;
}

class Hardener {
  private readonly secrets: Secrets;
  private readonly catalogue: Catalogue;
  private readonly lab: Lab;
  private readonly judge: Judge;
  private readonly files?: SuiteFiles;
  private readonly affected?: Affected;
  private readonly leftOut: LeftOut[] = [];
  private readonly fixes: Fix[] = [];

  constructor(
    private readonly project: Project,
    private readonly options: HardenOptions,
  ) {
    const { selection, workingDirectory, edited, fix = false, signal } = options;
    const settings = project.settings();
    const index = project.appIndex(settings);
    this.secrets = new Secrets(secretsOf(selection.all));
    this.catalogue = new Catalogue(index, {
      app: settings.appDirectory ?? project.directory,
      journeys: workingDirectory,
    });
    this.lab = new Lab(project, settings, index, this.secrets, signal);
    const onLeftOut = ({ name, loaded, fault = '' }: Subject): void => this.leaveOut(name, loaded.at, fault);
    this.judge = new Judge(this.lab, this.showProgress, onLeftOut, fix);
    this.files = fix ? new SuiteFiles(project, workingDirectory, selection.all) : undefined;
    this.affected = edited && takeAffected(project, settings, selection, edited);
  }

  async run(): Promise<Hardening> {
    const { project, options, affected, judge } = this;
    const { selection, signal, onNote } = options;
    for (const { path } of selection.files) project.journeyFiles.add(path);
    for (const { name = 'A journey', problems } of (affected ?? selection).files.flatMap(
      ({ invalid }) => invalid,
    ))
      if (problems[0])
        this.leaveOut(name, problems[0].at, `it is invalid (${firstLine(problems[0].message)})`);
    if (affected) onNote?.(describeAffected(affected, 'the changes'));
    const subjects = this.subjectsOf((affected ?? selection).files);
    try {
      if (subjects.length > 0) {
        onNote?.(describeRisk(subjects, project.settings()));
        project.warmUp();
        await this.admit(subjects);
      }
      if (!affected || affected.onlyPages) this.catalogue.addUnopenedPages();
      await judge.judgeAll(this.mutants);
      await this.askUnaffected(subjects);
      if (this.files) await this.fix(this.files);
    } catch (error) {
      if (!signal.aborted && !(error instanceof NothingCanRunError && judge.trusted.length > 0)) throw error;
      if (!signal.aborted) judge.withdrawUnconfirmed();
      return this.conclude(signal.aborted ? 'The run was interrupted.' : messageOf(error));
    }
    if (judge.trusted.length === 0 && (this.leftOut.length > 0 || !affected))
      return this.conclude('No journey passes without a mutant, so nothing was measured.');
    return this.conclude(
      judge.hasLostJourney
        ? 'A journey stopped passing on the way, so the score is in doubt. If a mutant spoilt the data, reset it, and give the journey a data set or a beforeEach command.'
        : undefined,
    );
  }

  private readonly showProgress = (text: string): void => this.options.onProgress(this.secrets.hide(text));

  /** Those that `--changed` and `--shard` leave. A shard goes by a hash, since the list may differ between machines. */
  private get mutants(): Mutant[] {
    const { shard } = this.options;
    const pages = this.affected?.onlyPages;
    const shardOf = ({ change }: Mutant): number => createHash('sha1').update(change).digest().readUInt32BE();
    return this.catalogue.mutants.filter(
      (mutant) =>
        (!pages || [...pages].some((pageId) => mutant.isOnPage(pageId))) &&
        (!shard || shardOf(mutant) % shard.total === shard.index - 1),
    );
  }

  private subjectsOf(files: JourneyFile[]): Subject[] {
    const whole = (path: string): JourneyFile =>
      this.options.selection.all.find((file) => file.path === path) as JourneyFile;
    return files.flatMap(({ path, journeys }) => subjectsIn(whole(path), journeys));
  }

  private async admit(subjects: Subject[]): Promise<void> {
    await this.judge.admit(subjects);
    for (const subject of subjects) if (!subject.fault) this.catalogue.addReachedBy(subject);
  }

  /** What an edited journey misses, one that `--changed` left out may still notice. */
  private async askUnaffected(asked: Subject[]): Promise<void> {
    const { affected, judge, mutants } = this;
    if (!affected || affected.onlyPages || !mutants.some(({ status }) => status === 'survived')) return;
    const all = this.subjectsOf(this.options.selection.files);
    await judge.admit(all.filter(({ loaded }) => !asked.some((subject) => subject.loaded === loaded)));
    await judge.judgeAll(mutants);
  }

  /** A new journey may reach new mutants, so this goes on until a round adds none. */
  private async fix(files: SuiteFiles): Promise<void> {
    const { judge, lab, secrets } = this;
    const unselected = files.journeys.filter((subject) => !judge.hasAdmitted(subject));
    const survivors = this.mutants.filter(({ status }) => status === 'survived');
    const additions = await new Fixer(
      lab,
      files,
      judge.trusted,
      unselected,
      secrets,
      this.showProgress,
    ).findChecks(survivors);
    const { fixes, grown } = saveAdditions(additions, judge.trusted, files, this.options.refusalToWrite);
    this.fixes.push(...fixes);
    this.catalogue.findPlacesAgain();
    for (const { path } of fixes) this.project.journeyFiles.add(path);
    if (grown.size === 0) return;
    await this.admit([...grown.keys()]);
    const { mutants } = this;
    for (const [successor, old] of grown) judge.replace(old, successor, mutants);
    await judge.judgeAll(mutants);
    // Another round would only write a journey that fails once more.
    if (![...grown.keys()].some(({ fault }) => fault)) await this.fix(files);
  }

  private leaveOut(name: string, { file, line, column }: Position, why: string): void {
    const reason = this.secrets.hide(why);
    this.leftOut.push({
      name,
      place: { path: resolve(this.options.workingDirectory, file), line, column },
      reason,
    });
    this.options.onNote?.(`Left out "${name}": ${reason}`);
  }

  private conclude(incomplete?: string): Hardening {
    const { judge, secrets, leftOut } = this;
    const mutants = this.mutants.map((mutant) => {
      const result = resultOf(mutant, judge.trusted, judge.isOpen(mutant));
      const { description, reason } = result;
      return { ...result, description: secrets.hide(description), reason: reason && secrets.hide(reason) };
    });
    const { killed, survived } = tally(mutants);
    const masked = ({ checks, kills, journey, ...fix }: Fix): Fix => ({
      ...fix,
      ...secrets.hideIn({ checks, kills, journey }),
    });
    return {
      doubtful: this.mutants.filter(({ status, doubts }) => status === 'unreached' && doubts.size > 0).length,
      score: killed + survived === 0 ? Number(incomplete === undefined) : killed / (killed + survived),
      mutants,
      leftOut,
      fixes: this.files && this.fixes.map(masked),
      incomplete,
      runs: this.lab.runs,
      hideSecrets: (text) => secrets.hide(text),
    };
  }
}

/** When it is interrupted, or the app is lost, it returns what it has. */
export async function harden(project: Project, options: HardenOptions): Promise<Hardening> {
  assertMayBreak(project, options);
  return new Hardener(project, options).run();
}
