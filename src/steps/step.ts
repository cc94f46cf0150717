import type { Parsed, Schema } from '../base/schema/schema.js';
import type { Person } from '../browser/person.js';
import type { WatchList } from '../browser/watch-list.js';
import type { Baselines } from '../capture/baselines.js';
import type { RunData } from '../data/run-data.js';
import type { CallLog, CallName } from '../lowdefy/call-log.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import type { Caller, DirectCalls } from '../lowdefy/direct-calls.js';
import type { Mocks } from '../lowdefy/mocks.js';
import type { Mailbox } from '../mail/mailbox.js';
import type { Remark } from '../protocol/messages.js';
import type { Memory } from './memory.js';
import type { Tasks } from './task-settings.js';

/** For steps that judge the last action. */
export interface ActionLog {
  /** Its index; -1 for the opening of the first page. */
  readonly lastAction: number;
  /** Errors with this text are expected, until the next action begins. */
  expectError(text: string): void;
  errorsOfLastAction(): string[];
  /** The app errors since the last action began, whatever caused them. */
  unexpectedErrors(): string[];
  /** Marks the running step's pass as one that a person should look at. */
  doubt(message: string): void;
}

/** All that a step can reach. Steps import these as types only, so validating loads no browser code. */
export interface StepContext {
  readonly index: number;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
  readonly person: Person;
  readonly mailbox: Mailbox;
  readonly baselines: Baselines;
  readonly actions: ActionLog;
  /** Of this person. */
  readonly calls: CallLog;
  /** By any person. */
  wasCalled(name: CallName): boolean;
  readonly mocks: Mocks;
  readonly direct: DirectCalls;
  readonly memory: Memory;
  readonly tasks: Tasks;
  readonly app: { url: string; directory: string; index(): AppIndex | undefined };
  /** False in a journey with no `pageId`. */
  readonly opensPages: boolean;
  /** The steps come in several calls. */
  readonly isLive: boolean;
  /** Adds a warning, or a clue for a failure. */
  notice(remark: Remark): void;
  /** Lends the person whose cookies a `request` or `call` is to carry. `isUnverified`: the app may not take them for their user. */
  asCaller<T>(as: Caller | undefined, use: (caller: Person, isUnverified: boolean) => Promise<T>): Promise<T>;
  /** The database of the journey's data set. */
  readonly data?: RunData;
  /** Throws when the app has turned out to use another database than that. */
  assertDataIsUsed(): Promise<void>;
  /** The full path of a file that the journey names. */
  filePath(name: string): string;
  readonly watches: WatchList;
  /** Whether the app's config has a page at this URL. Undefined when it cannot tell. */
  hasPage(url: string): boolean | undefined;
  actAs(name: string): Promise<void>;
  pageUrl(pageId: string, urlQuery?: Record<string, unknown>): string;
  keepScreenshot(name: string, png: Buffer): void;
}

export interface StepDefinition<T = unknown> {
  schema: Schema<T>;
  /** One line, for the reference and for agents. */
  help: string;
  /** YAML, one step each. */
  examples: string[];
  /** Actions reach the app; other steps only look. */
  isAction?: boolean;
  /** For a step that judges the last action: runs just before that action. */
  beforeAction?(input: Parsed<T>, context: StepContext): unknown;
  run(input: Parsed<T>, context: StepContext): Promise<void>;
}

export function defineStep<T>(definition: StepDefinition<T>): StepDefinition<T> {
  return definition;
}

export type SchemasOf<Table> = {
  [K in keyof Table]: Table[K] extends StepDefinition<infer T> ? Schema<T> : never;
};

export function schemasOf<Table extends Record<string, { schema: Schema; help: string }>>(
  table: Table,
): SchemasOf<Table> {
  const described = Object.entries(table).map(([key, { schema, help }]) => [
    key,
    { ...schema, description: help },
  ]);
  return Object.fromEntries(described);
}

/** The definition that a one-key object names, and its input. */
export function dispatch(table: object, step: object): [definition: StepDefinition, input: unknown] {
  const [key, input] = Object.entries(step)[0] as [string, unknown];
  return [(table as Record<string, StepDefinition>)[key] as StepDefinition, input];
}
