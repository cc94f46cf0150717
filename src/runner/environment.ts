import type { Secrets } from '../base/text/secrets.js';
import type { BrowserHost } from '../browser/browser-host.js';
import type { Gate } from '../browser/interception.js';
import type { Stored } from '../browser/stored.js';
import type { RunData } from '../data/run-data.js';
import type { Journey } from '../journey/schema.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import type { UserCookie } from '../lowdefy/user.js';
import type { PostOffice } from '../mail/post-office.js';
import type { Tasks } from '../steps/task-settings.js';

/** A journey without its steps: the first page, the people and their devices. */
export type RunSetup = Omit<Journey, 'steps'>;

export interface RunSettings {
  blockSelector: string;
  userCookie: UserCookie;
  /** These two hold where the journey has no key of its own. */
  timeout: number;
  strict: boolean;
  /** A shell command that runs before the first page opens. When it fails, so does the journey. */
  beforeEach?: string;
  tasks?: Tasks;
  updateScreenshots?: boolean;
  /** Send `block-reached` events. */
  coverage?: boolean;
}

/** What a journey that signs in has left in its browser. */
export interface Session {
  stored: Stored;
  /** The addresses that it showed and called. */
  visited: string[];
  /** Where it began and ended, and how the page there told that somebody is signed in. */
  firstUrl: string;
  lastUrl: string;
  pageNamedUser: boolean;
  /** Whether the server still takes it. True when that cannot be told. */
  isAccepted(): Promise<boolean>;
}

export interface SignIns {
  /** Runs the file's journey, unless it has a session other than `stale`. It rejects with a `StepFailure`. */
  sessionOf(file: string, stale?: Session): Promise<{ session: Session; isNew: boolean }>;
}

/** A run that we make to learn about the app, and whose failures nobody reads in full. They get no picture and no leads. */
export interface Trial {
  /** `Run.review` will be called. */
  isReviewed?: boolean;
  /** What `_unique` stands for, when the caller has to know. */
  token?: string;
  /** A step that waits for nothing but long timers runs them early. The caller has to judge whether that mattered. */
  skipsTimers?: boolean;
}

/** Everything that a run needs from outside. */
export interface RunEnvironment {
  app: { url: string; directory: string; index(): AppIndex | undefined };
  host: BrowserHost;
  postOffice: PostOffice;
  /** Already loaded with the journey's data set. */
  data?: RunData;
  settings: RunSettings;
  journeysDirectory: string;
  /** Where the pictures of a failure go. */
  artifactDirectory: string;
  /** Masked in a failure before it is cut to size. */
  secrets?: Secrets;
  /** Any step may yet come, and each result says what has changed. */
  isLive?: boolean;
  trial?: Trial;
  /** Every person's requests have to pass it. */
  gate?: Gate;
  signIns?: SignIns;
  /** Closes the run, whether it is in a step or between two. */
  signal: AbortSignal;
  /** Called last of all, also when the run could not be opened. */
  release?(): Promise<void>;
}
