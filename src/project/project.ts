import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CannotRunError } from '../base/errors.js';
import { Secrets } from '../base/text/secrets.js';
import type { BrowserHost } from '../browser/browser-host.js';
import { Checkpoints } from '../capture/checkpoints.js';
import type { DataSet } from '../data/data-set.js';
import { credentialsIn } from '../data/data-url.js';
import { Databases, type Pointed } from '../data/databases.js';
import { type App, type AppOptions, AppServer } from '../dev-server/app-server.js';
import { fingerprintSources } from '../dev-server/sources.js';
import { withUsersOf } from '../journey/check-data.js';
import type { InlineRow } from '../journey/inline.js';
import type { Journey } from '../journey/schema.js';
import { findLowdefyFile } from '../lowdefy/app-folder.js';
import { type AppIndex, readAppIndex } from '../lowdefy/config/app-index.js';
import type { Mailbox } from '../mail/mailbox.js';
import type { PostOffice } from '../mail/post-office.js';
import type { RunEnvironment, RunSetup } from '../runner/environment.js';
import type { RunListener } from '../runner/events.js';
import { openRun } from '../runner/open-run.js';
import type { JourneyResult } from '../runner/result.js';
import { runJourney } from '../runner/run-journey.js';
import type { Step } from '../steps/index.js';
import { requireDataSet } from './journey-data.js';
import { Lease, type Lend } from './lease.js';
import { MaskedRun } from './masked-run.js';
import { maskError } from './masking.js';
import { assertNamesExist, readSignIn } from './named-files.js';
import type { Queue } from './queue.js';
import { RecentSecrets } from './recent-secrets.js';
import { SessionStore } from './session-store.js';
import { type Flags, resolveSettings, SETTINGS_FILE, type Settings } from './settings.js';
import type { SignIn } from './sign-in.js';

/** What the projects of one engine have in common. */
export interface Shared {
  flags: Flags;
  queue: Queue;
  host(settings: Settings): BrowserHost;
  postOffice(port: string | undefined, directory: string): PostOffice;
  otherUrls(directory: string): string[];
  /** Follows both the caller's signal and the engine's closing. */
  track<T>(signal: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<T>): Promise<T>;
}

export interface RunRequest extends Pick<RunEnvironment, 'isLive' | 'trial' | 'gate'> {
  /** By default the project's own. */
  settings?: Settings;
  signal?: AbortSignal;
  /** By default a new folder in the output folder. */
  artifactDirectory?: string;
  /** What to mask from the start. The run adds the passwords that it meets. */
  secrets?: Secrets;
  listeners?: RunListener[];
  /** The same for all journeys of one suite. */
  suite?: object;
}

// What callers send one by one is independent, unless a command resets the data under them.
const CALLS_AT_ONCE = 4;

/** One app folder, with its settings and its server. */
export class Project {
  readonly server: AppServer;
  readonly databases: Databases;
  /** Journey files that lie among the app's own. Editing them is no reason to start the app again. */
  readonly journeyFiles = new Set<string>();
  readonly recentSecrets = new RecentSecrets();
  private readonly sessions = new SessionStore();

  constructor(
    readonly directory: string,
    private readonly shared: Shared,
  ) {
    this.server = new AppServer(directory);
    this.databases = new Databases(directory);
  }

  get flags(): Flags {
    return this.shared.flags;
  }

  /** Read afresh each time, since an agent may edit them between two calls. */
  settings(): Settings {
    return resolveSettings(this.directory, this.shared.flags);
  }

  journeysDirectory(settings = this.settings()): string {
    return settings.journeysDirectory ?? join(this.directory, 'tests/journeys');
  }

  appIndex(settings = this.settings()): AppIndex | undefined {
    return readAppIndex(settings.appDirectory ?? this.directory);
  }

  whyNoIndex(): string {
    return `The app's ids are not known: ${this.settings().appDirectory ?? this.directory} has no lowdefy.yaml. Name its folder with --config-directory or --app-directory.`;
  }

  /** Throws when the folder has no `lowdefy.yaml`. */
  requireAppIndex(): AppIndex {
    const index = this.appIndex();
    if (!index) throw new CannotRunError(this.whyNoIndex());
    return index;
  }

  checkpoints(settings = this.settings()): Checkpoints {
    return new Checkpoints(this.journeysDirectory(settings));
  }

  newArtifactDirectory(settings = this.settings()): string {
    return join(settings.output, 'artifacts', randomUUID().slice(0, 8));
  }

  /** Readies the database for data sets. Undefined when the app needs none. */
  pointAtData(settings = this.settings()): Promise<Pointed | undefined> {
    return this.databases.point(this.requireAppIndex(), settings, this.server.status(settings.url).source);
  }

  /** Starts the browser, so that this overlaps with the wait for the app. A run reports it if that fails. */
  warmUp(settings = this.settings()): void {
    this.shared
      .host(settings)
      .browser()
      .catch(() => {});
  }

  /** Finds the app or starts it: on its own database, or on that of `data`. */
  ensureApp(signal?: AbortSignal, data?: Pointed): Promise<App> {
    return this.shared.track(signal, (tracked) =>
      this.server.use(this.appOptions(this.settings(), data), tracked, async (app) => app),
    );
  }

  /** For a person at a browser. While `work` runs, the app is not restarted, and the mailbox gets its mail. */
  lendApp<T>(work: (app: App, mailbox: Mailbox) => Promise<T>): Promise<T> {
    return this.shared.track(undefined, (signal) =>
      this.server.use(this.appOptions(this.settings()), signal, (app, mailPort) =>
        this.shared
          .postOffice(mailPort, this.directory)
          .withMailbox([], signal, (mailbox) => work(app, mailbox)),
      ),
    );
  }

  /**
   * Opens a run against the app as it is now. Until it is finished or closed, it keeps its turn in the queue
   * and the app is not restarted. `planned` are the steps known to come, which are checked before any wait.
   */
  async open(setup: RunSetup, request: RunRequest = {}, planned: readonly Step[] = []): Promise<MaskedRun> {
    return (await this.openWithLease(setup, request, planned)).run;
  }

  /** As `open`, for a caller that gives up the turn between steps. */
  async openWithLease(
    setup: RunSetup,
    request: RunRequest,
    planned: readonly Step[],
  ): Promise<{ run: MaskedRun; lease: Lease }> {
    const { settings = this.settings(), secrets = new Secrets(), listeners = [] } = request;
    try {
      for (const secret of credentialsIn(settings.dataUrl ?? '')) secrets.add(secret);
      // Bad input is refused before any wait, and before the app is started.
      const set = requireDataSet({ ...setup, steps: planned }, this.directory, () => this.appIndex(settings));
      if (setup.checkpoint !== undefined)
        this.checkpoints(settings).readFor(setup.checkpoint, setup.pageId ?? '');
      assertNamesExist(this, { ...setup, steps: planned }, settings);
      const lease = new Lease((...given) => this.withTurn(setup, set, settings, ...given));
      const { app, mailPort, data } = await lease.take(request.signal);
      const load = (file: string): SignIn | string => readSignIn(this, file, settings);
      const environment: RunEnvironment = {
        app: { ...app, index: () => this.appIndex(settings) },
        host: this.shared.host(settings),
        postOffice: this.shared.postOffice(mailPort, this.directory),
        data,
        settings,
        journeysDirectory: this.journeysDirectory(settings),
        artifactDirectory: request.artifactDirectory ?? this.newArtifactDirectory(settings),
        secrets,
        isLive: request.isLive,
        trial: request.trial,
        gate: request.gate,
        signIns: this.sessions.for(() => ({
          environment,
          app,
          dataSet: setup.data,
          suite: request.suite,
          load,
        })),
        signal: lease.signal,
        release: () => lease.release(),
      };
      const run = new MaskedRun(
        await openRun(set ? withUsersOf(setup, set) : setup, environment, planned),
        app,
        secrets,
      );
      const stopFollowing = this.recentSecrets.follow(secrets);
      run.on(({ type }) => type === 'closing' && stopFollowing());
      for (const listener of listeners) run.on(listener);
      return { run, lease };
    } catch (error) {
      throw maskError(error, secrets);
    }
  }

  /** Runs a valid journey from start to end. */
  async run({ steps, ...setup }: Journey, request?: RunRequest): Promise<JourneyResult> {
    return runJourney(await this.open(setup, request, steps), steps);
  }

  /** Runs each row of a journey that was sent inline, and answers for them all. */
  async runRows(rows: InlineRow<Journey>[], request: RunRequest = {}): Promise<JourneyResult> {
    const cases: NonNullable<JourneyResult['cases']> = [];
    let shown: JourneyResult | undefined;
    for (const { journey } of rows) {
      assertNamesExist(this, journey, request.settings);
      requireDataSet(journey, this.directory, () => this.appIndex(request.settings));
    }
    for (const { name, journey } of rows) {
      if (name === undefined) return this.run(journey, request);
      const artifactDirectory =
        request.artifactDirectory && join(request.artifactDirectory, `case-${cases.length + 1}`);
      const result = await this.run(journey, { ...request, artifactDirectory });
      cases.push({ name, passed: result.passed, failure: result.failure, warnings: result.warnings });
      if (shown?.passed !== false) shown = result;
    }
    return { ...(shown as JourneyResult), cases };
  }

  /** The app's files as they are now, for telling later whether it has been edited. */
  sourceVersions(settings = this.settings()): Map<string, string> {
    const { notSources } = this.appOptions(settings);
    // With a given address, the folder may be any folder.
    const isApp = (folder: string): boolean =>
      !settings.url || findLowdefyFile(folder) !== undefined || existsSync(join(folder, 'package.json'));
    const folders = [...new Set([this.directory, settings.appDirectory ?? this.directory])].filter(isApp);
    return new Map(folders.flatMap((folder) => [...fingerprintSources(folder, notSources)]));
  }

  private withTurn(
    { serial }: RunSetup,
    set: DataSet | undefined,
    settings: Settings,
    ...[callerSignal, use, kept]: Parameters<Lend>
  ): Promise<void> {
    const { beforeEach, concurrency = beforeEach ? 1 : CALLS_AT_ONCE } = settings;
    return this.shared.track(callerSignal, (signal) =>
      // A journey with no data may use the same database, so one with data runs alone.
      this.shared.queue.run(serial || set ? 1 : concurrency, signal, async () => {
        const pointed = set && (await this.pointAtData(settings));
        await this.server.use(this.appOptions(settings, pointed), signal, (app, mailPort, builtAt) =>
          pointed
            ? pointed.use(
                set,
                app,
                signal,
                (data, own) => use({ app, mailPort, builtAt, data, signal: own }),
                kept,
              )
            : use({ app, mailPort, builtAt, signal }),
        );
      }),
    );
  }

  private appOptions(settings: Settings, data?: Pointed): AppOptions {
    const { directory } = this;
    const ours = [
      settings.output,
      settings.journeysDirectory ?? '',
      join(directory, 'tests'),
      join(directory, SETTINGS_FILE),
    ];
    return {
      ...settings,
      environment: data?.environment,
      notSources: [...ours, ...this.journeyFiles],
      otherUrls: () => this.shared.otherUrls(directory),
    };
  }
}
