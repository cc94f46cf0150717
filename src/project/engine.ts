import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { withAbort } from '../base/abort.js';
import { CannotRunError, InvalidInputError } from '../base/errors.js';
import { quote } from '../base/text/wording.js';
import { BrowserHost } from '../browser/browser-host.js';
import type { Journey } from '../journey/schema.js';
import { PostOffice } from '../mail/post-office.js';
import { appDirectories, resolveDirectory } from './checkouts.js';
import { LiveJourneys } from './live-journeys.js';
import { Project, type Shared } from './project.js';
import { Queue } from './queue.js';
import type { Flags } from './settings.js';

function cached<T>(cache: Map<string, T>, key: string, create: () => T): T {
  if (!cache.has(key)) cache.set(key, create());
  return cache.get(key) as T;
}

/** What the command line, the servers and the library all run on: one warm browser, and the apps that it has been asked about. */
export class Engine {
  readonly home: string;
  /** What `lowdefy_run_journey` was last sent over MCP, when it passed. */
  lastPassed?: Journey & { directory?: string };
  readonly live = new LiveJourneys();
  private readonly projects = new Map<string, Project>();
  private readonly hosts = new Map<string, BrowserHost>();
  private readonly postOffices = new Map<string, PostOffice>();
  private readonly running = new Map<AbortController, Promise<unknown>>();
  private readonly shared: Shared;
  private closed = false;

  constructor({ configDirectory = '.', ...flags }: Flags) {
    if (!statSync(configDirectory, { throwIfNoEntry: false })?.isDirectory()) {
      throw new InvalidInputError(`The config directory ${quote(configDirectory)} is not a folder.`);
    }
    this.home = realpathSync(configDirectory);
    const absolute = (path?: string): string | undefined => path && resolve(path);
    this.shared = {
      flags: {
        ...flags,
        output: absolute(flags.output),
        journeysDirectory: absolute(flags.journeysDirectory),
        appDirectory: absolute(flags.appDirectory),
      },
      queue: new Queue(),
      host: ({ browser, connect, headed }) =>
        cached(this.hosts, `${browser} ${connect}`, () => new BrowserHost({ browser, connect, headed })),
      postOffice: (port, directory) =>
        cached(this.postOffices, `${port}`, () => new PostOffice(port, directory)),
      otherUrls: (directory) =>
        this.allProjects().flatMap((other) =>
          other.directory === directory ? [] : (other.server.status().url ?? []),
        ),
      track: (signal, work) => this.track(signal, work),
    };
  }

  get flags(): Flags {
    return this.shared.flags;
  }

  project(directory?: string): Project {
    return this.projectAt(directory === undefined ? this.home : resolveDirectory(this.home, directory));
  }

  /** The app in every worktree, and any other folder that a caller has named. */
  allProjects(): Project[] {
    return [...new Set([...appDirectories(this.home), ...this.projects.keys()])].map((directory) =>
      this.projectAt(directory),
    );
  }

  /** Stops what is running, the browser, and the servers that we started. */
  async close(): Promise<void> {
    this.closed = true;
    for (const controller of this.running.keys())
      controller.abort(new CannotRunError('The runner has been closed.'));
    await Promise.allSettled([
      ...this.running.values(),
      this.live.close(),
      ...Array.from(this.projects.values(), ({ server }) => server.close()),
    ]);
    const databases = Array.from(this.projects.values(), (project) => project.databases);
    await Promise.allSettled([...this.hosts.values(), ...databases].map((each) => each.close()));
  }

  private projectAt(directory: string): Project {
    return cached(this.projects, directory, () => new Project(directory, this.shared));
  }

  private async track<T>(
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    if (this.closed) throw new CannotRunError('The runner has been closed.');
    signal?.throwIfAborted();
    return withAbort(signal, (controller) => {
      const result = work(controller.signal);
      this.running.set(controller, result);
      return result.finally(() => this.running.delete(controller));
    });
  }
}
