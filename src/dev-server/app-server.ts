import { isDeepStrictEqual } from 'node:util';
import { Changes } from '../base/changes.js';
import { NothingCanRunError } from '../base/errors.js';
import { readInstance } from '../lowdefy/app-folder.js';
import { type BuildStatus, readBuildStatus } from '../lowdefy/build-status.js';
import { mailPortSetting } from '../lowdefy/mail-settings.js';
import { catchUp, dropsItsPages } from './catch-up.js';
import { type Launch, type LaunchOptions, launch, waitForInstance } from './launch.js';
import { changedBetween, fingerprintSources } from './sources.js';

export interface App {
  url: string;
  /** From the `url` setting, from the folder's `.lowdefy/instance.json`, or started by us. */
  source: 'given' | 'found' | 'started';
  directory: string;
}

export interface AppOptions extends LaunchOptions {
  url?: string;
  /** Paths in the app's folder that are not part of the app. */
  notSources: string[];
  /** Servers that are known to serve other folders. */
  otherUrls(): string[];
}

export interface AppStatus extends Partial<App> {
  state: 'stopped' | 'starting' | 'ready';
  directory: string;
  exitCode?: number;
}

/** A server that we started. */
type OwnServer = Launch & {
  sources: Map<string, string>;
  environment: AppOptions['environment'];
  url?: string;
  tells?: BuildStatus['tells'];
  changedAtStart?: string[];
};

/** The server of one app folder: found or started, never stale, and stopped only if it is ours. */
export class AppServer {
  private own?: OwnServer;
  private turn: Promise<unknown> = Promise.resolve();
  private users = 0;
  private closed = false;
  private readonly changes = new Changes();

  constructor(readonly directory: string) {}

  /** Runs `work` against an app that serves the folder as it is now. */
  async use<T>(
    options: AppOptions,
    signal: AbortSignal,
    work: (app: App, mailPort?: string, builtAt?: string) => Promise<T>,
  ): Promise<T> {
    const claim = this.inTurn(async () => {
      signal.throwIfAborted();
      const app = await this.find(options);
      this.users += 1;
      return app;
    });
    try {
      const app = await untilAborted(claim, signal);
      const { timestamp } = await this.assertFreshBuild(app, options, signal);
      return await work(app, this.mailPort(), timestamp);
    } finally {
      claim.then(
        () => {
          this.users -= 1;
          this.changes.notify();
        },
        () => {},
      );
    }
  }

  /** Where the app sends mail. */
  mailPort(): string | undefined {
    const running = this.own?.process.exitCode === undefined ? this.own : undefined;
    return running?.mailPort ?? mailPortSetting(this.directory);
  }

  status(url?: string): AppStatus {
    const { directory, own } = this;
    if (url) return { state: 'ready', url, source: 'given', directory };
    if (own && own.process.exitCode === undefined)
      return { state: own.url ? 'ready' : 'starting', url: own.url, source: 'started', directory };
    const instance = readInstance(directory);
    if (instance)
      return {
        state: instance.state === 'ready' ? 'ready' : 'starting',
        url: instance.url,
        source: 'found',
        directory,
      };
    return { state: 'stopped', directory, exitCode: own?.process.exitCode };
  }

  /** Differs once the server has stopped, or has been started again. */
  identity(url?: string): unknown {
    const status = this.status(url);
    return status.source === 'started' ? this.own : status.url;
  }

  /** The output of the last server that we started, even when it has ended. */
  logs(): string[] | undefined {
    return this.own?.process.lines;
  }

  /** Returns whether there was a server of ours to stop. Journeys that are running on it finish first. */
  async stop(): Promise<boolean> {
    const running = this.own !== undefined && this.own.process.exitCode === undefined;
    if (running && !this.own?.url) await this.own?.process.stop();
    await this.inTurn(() => this.stopWhenIdle());
    return running;
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.own?.process.stop();
  }

  private async assertFreshBuild(app: App, options: AppOptions, signal: AbortSignal): Promise<BuildStatus> {
    let status = await readBuildStatus(app.url, signal);
    if (app.source === 'started' && this.own) this.own.tells = status.tells;
    else if (status.tells === 'last') {
      const sources = fingerprintSources(this.directory, options.notSources).keys();
      const { devDirectory } = options;
      status = await catchUp(
        { ...app, devDirectory, sources, isOfFolder: app.source === 'found' },
        status,
        signal,
      );
    }
    if (status.fault) throw new NothingCanRunError(status.fault);
    return status;
  }

  /** A server of ours that cannot show that it has an edit is stopped, to be started again. */
  private async stopIfStale(own: OwnServer, options: AppOptions): Promise<void> {
    const now = fingerprintSources(this.directory, options.notSources);
    const changed = changedBetween(own.sources, now);
    if (changed.length === 0) return;
    if (own.tells === 'last' && (await dropsItsPages(this.directory, options.devDirectory, changed)))
      own.sources = now;
    else await this.stopWhenIdle();
  }

  private async stopWhenIdle(): Promise<void> {
    if (!this.own || this.own.process.exitCode !== undefined) return;
    await this.changes.until(() => this.users === 0);
    await this.own.process.stop();
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => {});
    return result;
  }

  private async find(options: AppOptions): Promise<App> {
    const { directory, own } = this;
    const sources = (): Map<string, string> => fingerprintSources(directory, options.notSources);
    if (!options.url && !isDeepStrictEqual(own?.environment, options.environment)) await this.stopWhenIdle();
    if (!options.url && own?.url && own.tells !== 'current') await this.stopIfStale(own, options);
    if (this.status(options.url).source === 'found') await waitForInstance(directory, () => this.closed);
    const { state, url, source } = this.status(options.url);
    if (state === 'ready' && url && source) return { url, source, directory };

    const before = sources();
    const started: OwnServer = {
      ...(await launch(directory, options, options.otherUrls())),
      sources: before,
      environment: options.environment,
    };
    this.own = started;
    if (this.closed) await started.process.stop();
    started.url = await started.ready;
    if (this.closed) throw new NothingCanRunError('The runner has been closed.');
    // A file that appears meanwhile, or changes during every start, is the command's own work and no edit.
    const changed = [...sources()].filter(([path, version]) => before.get(path) !== version);
    started.changedAtStart = changed.map(([path]) => path);
    for (const [path, version] of changed) {
      const generated = !before.has(path) || own?.changedAtStart?.includes(path);
      if (generated && !/\.ya?ml$/i.test(path)) started.sources.set(path, version);
    }
    return { url: started.url, source: 'started', directory };
  }
}

/** A caller may leave while the server starts; it goes on starting for the next one. */
function untilAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason);
    signal.addEventListener('abort', onAbort, { once: true });
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', onAbort));
  });
}
