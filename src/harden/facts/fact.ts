import type { Change } from '../../changes/change.js';

/** The lower, the better a check it makes: what a person sees or the server gets comes before inner state. */
export const WEIGHTS = {
  complaint: 10,
  address: 12,
  addressStart: 15,
  download: 15,
  mail: 20,
  notice: 20,
  document: 22,
  rows: 22,
  block: 24,
  call: 24,
  disabled: 24,
  text: 25,
  input: 26,
  sent: 26,
  title: 30,
  label: 32,
  options: 35,
  copies: 45,
  error: 60,
  property: 120,
  state: 150,
};

/** One thing that a check could see, at one point of one run. */
export interface Fact {
  kind: keyof typeof WEIGHTS;
  /** The same in another run, whatever the value is there. */
  key: string;
  value?: unknown;
  /** The id of its block or call, or its state path. */
  about?: string;
  /** Checks that hold because of it, the smallest first. */
  pins: Change[];
  /** Of a text. A part is still there while some text of its block holds it. */
  shown?: { text: string; blockId?: string; isPart?: boolean };
  /** Set when it is news in a run that has it, if no clean run does. */
  novelty?: {
    /** Where the clean runs differ in which facts of a group they have, one more says nothing. */
    group: string;
    /** What it shares with those that are no other news, such as a text without its numbers. */
    likeness?: string;
    /** Checks that fail because of it. */
    bans: Change[];
  };
}

/** The facts at each point. A point at which the page could not be read has none. */
export type Trace = (Fact[] | undefined)[];

export const keyOf = (...parts: unknown[]): string => JSON.stringify(parts);

export const check = (expect: Change['expect']): Change => ({ expect });
