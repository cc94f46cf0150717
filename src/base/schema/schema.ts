/** JSON Schema with a TypeScript type attached. Its functions are ours, and drop out when it is published. */
import { normalise } from '../text/matching.js';
import { suggest } from '../text/nearest.js';
import { quote } from '../text/wording.js';

export interface Objection {
  message: string;
  /** The key to point at, when it is not the value as a whole. */
  key?: string;
  /** Or the way to a value inside it. */
  within?: (string | number)[];
}

/** What a name in a journey is the name of. */
export type Referent = 'block' | 'page' | 'request' | 'endpoint' | 'task' | 'mail' | 'baseline' | 'file';

export interface Schema<T = unknown> {
  type?: string[];
  description?: string;
  properties?: Record<string, Schema>;
  additionalProperties?: false | Schema;
  required?: string[];
  items?: Schema;
  enum?: readonly unknown[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  minItems?: number;
  maxItems?: number;
  minProperties?: number;
  maxProperties?: number;
  /** What JSON Schema cannot say, or not in good words. It sees values of the right shape only. */
  rule?(value: T): Objection | string | undefined;
  /** Only at the root, where it also lets `_remembered` stand for any value. It sees an object of any shape. */
  journeyRule?(value: Record<string, unknown>): Objection[];
  unknownKey?(key: string): string | undefined;
  refers?: Referent;
  /** Never set: it carries the type. */
  readonly typed?: T;
}

export type Input<S> = S extends Schema<infer T> ? T : never;

/** Text, which a number or a boolean may stand for. */
export type Text = string | number | boolean;

/** An input as a step gets it, with every `Text` a string. */
export type Parsed<T> = unknown extends T ? T : [Text] extends [T] ? string : ParsedMembers<T>;
type ParsedMembers<T> = T extends object ? { [K in keyof T]: Parsed<T[K]> } : T;

export const name = (description: string, refers?: Referent): Schema<string> => ({
  type: ['string'],
  minLength: 1,
  description,
  refers,
});

export const text = (description: string): Schema<Text> => ({
  type: ['string', 'number', 'boolean'],
  description,
});

/** Text to look for. Empty text would be found anywhere. */
export const words = (description: string): Schema<Text> => ({
  ...text(description),
  rule: (value) =>
    normalise(String(value)) === '' ? 'This text is empty, and would match anything.' : undefined,
});

export const flag = (description: string): Schema<boolean> => ({ type: ['boolean'], description });

export const yes = (description: string): Schema<true> => ({ enum: [true], description });

export const anything = (description: string): Schema<unknown> => ({ description });

export function whole(description: string, minimum: number, maximum?: number): Schema<number> {
  return { type: ['integer'], minimum, ...(maximum === undefined ? {} : { maximum }), description };
}

export function fraction(description: string): Schema<number> {
  return { type: ['number'], minimum: 0, maximum: 1, description };
}

export function oneOf<const T extends string>(description: string, values: readonly T[]): Schema<T> {
  return { enum: values, description };
}

export function list<T>(items: Schema<T>, more: Schema<T[]> = {}): Schema<T[]> {
  return { type: ['array'], items, ...more };
}

export function record<T>(description: string, values: Schema<T>): Schema<Record<string, T>> {
  return { type: ['object'], additionalProperties: values, description };
}

type Shapes = Record<string, Schema>;
type Flat<T> = { [K in keyof T]: T[K] };
export type Shaped<P extends Shapes, R extends keyof P> = Flat<
  { [K in R]: Input<P[K]> } & { [K in Exclude<keyof P, R>]?: Input<P[K]> }
>;

export function object<P extends Shapes, R extends keyof P & string = never>(
  properties: P,
  required: R[] = [],
  more: NoInfer<Schema<Shaped<P, R>>> = {},
): Schema<Shaped<P, R>> {
  return {
    type: ['object'],
    properties,
    additionalProperties: false,
    ...(required.length > 0 && { required }),
    ...more,
  };
}

export type OneKey<P extends Shapes> = { [K in keyof P]: { [Only in K]: Input<P[K]> } }[keyof P];

/** An object with exactly one of these keys. */
export function oneKey<P extends Shapes>(
  properties: P,
  more: NoInfer<Schema<OneKey<P>>> = {},
): Schema<OneKey<P>> {
  return {
    type: ['object'],
    properties,
    additionalProperties: false,
    minProperties: 1,
    maxProperties: 1,
    ...more,
  };
}

/** Two schemas of different types. Each keyword only applies to its own type, so errors stay precise. */
export function either<A, B>(first: Schema<A>, second: Schema<B>): Schema<A | B> {
  const ruleOf = (value: unknown): Schema =>
    first.type?.includes(
      Array.isArray(value) ? 'array' : typeof value === 'number' ? 'integer' : typeof value,
    )
      ? first
      : second;
  return {
    ...second,
    ...first,
    type: [...(first.type ?? []), ...(second.type ?? [])],
    rule: (value) => ruleOf(value).rule?.(value),
  };
}

export function unknownName(what: string, key: string, names: string[]): string {
  return `Unknown ${what} ${quote(key)}.${suggest(key, names)}`;
}
