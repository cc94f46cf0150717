/** One recording, from the open tab to the saved file. */

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Draft, journeyOf, withFieldsLeft } from '../authoring/draft.js';
import { addToFile, namesIn, textIn } from '../authoring/journey-file.js';
import { freeName, nameOf } from '../authoring/naming.js';
import { CannotRunError } from '../base/errors.js';
import { Secrets } from '../base/text/secrets.js';
import { messageOf } from '../base/text/wording.js';
import { writeWhole } from '../base/write-whole.js';
import { RecordingTab } from '../browser/recording-tab.js';
import type { App } from '../dev-server/app-server.js';
import type { Journey } from '../journey/schema.js';
import { toYaml } from '../journey/to-yaml.js';
import { pageUrl } from '../lowdefy/routes.js';
import type { GivenUser } from '../lowdefy/user-schema.js';
import type { Mail } from '../mail/mail.js';
import type { Mailbox } from '../mail/mailbox.js';
import { assertNamesExist } from '../project/named-files.js';
import type { Project } from '../project/project.js';
import type { RunSetup } from '../runner/environment.js';
import { Passwords } from './passwords.js';
import { replayRecording, type SecondRun } from './second-run.js';
import { Session } from './session.js';
import { cookiesFor, setupOf, withShownUser } from './start.js';
import { Timeline } from './timeline.js';
import { Drafter } from './to-draft.js';
import { UploadedFiles } from './uploaded-files.js';

export interface RecordOptions {
  page: string;
  path: string;
  name?: string;
  user?: GivenUser;
  attach?: string;
  replay: boolean;
  /** Ends the recording, which is then replayed and saved. */
  signal: AbortSignal;
  onListening(): void;
  onMail(mail: Mail): void;
  onReplay(): void;
}

export interface Recorded extends Omit<SecondRun, 'draft'> {
  name: string;
  stepCount: number;
  /** Those that stand for passwords. */
  variables: string[];
}

async function passOnMail(mailbox: Mailbox, onMail: (mail: Mail) => void): Promise<void> {
  for (let told = 0; await mailbox.until(() => mailbox.mails.length > told); told += 1)
    onMail(mailbox.mails[told] as Mail);
}

class Recording {
  private readonly uploads: UploadedFiles;
  /** Holds the steps so far, in case this process is killed. */
  private readonly spare: string;
  private spareText = '';
  private passwords = new Passwords([], '');
  private draft: Draft;

  constructor(
    private readonly project: Project,
    private readonly options: RecordOptions,
    private readonly setup: RunSetup,
  ) {
    this.uploads = new UploadedFiles([project.directory, project.journeysDirectory()]);
    this.spare = join(
      project.settings().output,
      'recordings',
      `${new Date().toISOString().replace(/[:.]/g, '-')}.yaml`,
    );
    this.draft = { setup, opening: [], steps: [] };
  }

  get isEmpty(): boolean {
    return this.draft.opening.length + this.draft.steps.length === 0;
  }

  async listen(app: App, mailbox: Mailbox): Promise<void> {
    const { project, options, setup } = this;
    const { attach, signal } = options;
    const { browser, blockSelector, userCookie } = project.settings();
    const timeline = new Timeline(mailbox.mails);
    this.passwords = new Passwords(timeline.entries, textIn(options.path));
    const drafter = new Drafter(timeline, this.passwords, { appUrl: app.url, pathOf: this.uploads.pathOf });
    const index = project.appIndex();
    const session: Session = new Session(timeline, drafter, this.passwords, () => {
      this.draft = { ...session.draft, setup: attach ? withShownUser(setup, session.user, index) : setup };
      this.keepSpare();
    });
    const cookies = cookiesFor(setup, attach !== undefined, userCookie);
    const tab = await RecordingTab.create({ attach, browser, blockSelector, cookies }, session);
    const interrupted = new Promise<void>((resolve) => {
      if (signal.aborted) resolve();
      signal.addEventListener('abort', () => resolve());
    });
    const mail = passOnMail(mailbox, options.onMail);
    try {
      await Promise.race([tab.open(pageUrl(app.url, setup.pageId ?? '', setup.urlQuery)), interrupted]);
      if (!signal.aborted) options.onListening();
      await Promise.race([tab.ended, session.finished, interrupted]);
      await tab.lookOnceMore();
      await session.catchUp();
    } finally {
      mailbox.close();
      await Promise.all([tab.close(), mail]);
    }
  }

  async replay(): Promise<Omit<SecondRun, 'draft'>> {
    this.uploads.save(JSON.stringify(this.draft));
    const { draft, ...outcome } = await replayRecording(
      this.project,
      this.draft,
      new Secrets(this.passwords.values),
    );
    this.draft = draft;
    return outcome;
  }

  save(): Pick<Recorded, 'name' | 'stepCount' | 'variables'> {
    const { journey, variables } = this.toWrite();
    try {
      this.uploads.save(JSON.stringify(journey));
      addToFile(this.options.path, journey);
    } catch (error) {
      throw new CannotRunError(
        `${this.options.path} cannot be written (${messageOf(error)}). The recording is in ${this.spare}.`,
      );
    }
    this.dropSpare();
    return { name: journey.name as string, stepCount: journey.steps.length, variables };
  }

  dropSpare(): void {
    rmSync(this.spare, { force: true });
  }

  private toWrite(): { journey: Journey; variables: string[] } {
    const { name = nameOf(this.draft), path } = this.options;
    const journey = journeyOf(withFieldsLeft(this.draft), freeName([name], namesIn(path)));
    const { steps, variables } = this.passwords.asVariables(journey.steps);
    return { journey: { ...journey, steps }, variables };
  }

  private keepSpare(): void {
    const text = this.isEmpty ? '' : toYaml(this.toWrite().journey);
    try {
      if (text !== this.spareText) writeWhole(this.spare, text);
      this.spareText = text;
    } catch {
      // The recording itself can still be saved.
    }
  }
}

/** Undefined when the person did nothing. */
export async function record(project: Project, options: RecordOptions): Promise<Recorded | undefined> {
  const setup = setupOf(options.page, options.user);
  assertNamesExist(project, { ...setup, steps: [] });
  await project.ensureApp(options.signal);
  const recording = new Recording(project, options, setup);
  // A second Ctrl-C, or a fault of ours, must not cost the person their work.
  const saveAsItIs = (): unknown => recording.isEmpty || recording.save();
  process.once('exit', saveAsItIs);
  await project.lendApp((app, mailbox) => recording.listen(app, mailbox));
  if (options.replay && !recording.isEmpty) options.onReplay();
  const outcome =
    options.replay && !recording.isEmpty ? await recording.replay() : { changed: [], appErrors: [] };
  process.off('exit', saveAsItIs);
  if (!recording.isEmpty) return { ...outcome, ...recording.save() };
  recording.dropSpare();
  return undefined;
}
