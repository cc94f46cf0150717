import { Ajv, type ErrorObject } from 'ajv';
import { InvalidInputError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { isRecord } from '../values/plain.js';
import { rememberedIn, replaceRemembered } from '../values/remembered.js';
import type { Path, Problem } from './problem.js';
import type { Input, Objection, Schema } from './schema.js';
import { describeError } from './schema-errors.js';
import { standInFor } from './stand-ins.js';

let ajv: Ajv | undefined;

function schemaErrors(schema: Schema, value: unknown): ErrorObject[] {
  ajv ??= new Ajv({
    allErrors: true,
    verbose: true,
    strictTypes: false,
    meta: false,
    validateSchema: false,
    messages: false,
    code: { optimize: false },
    keywords: ['rule', 'journeyRule', 'unknownKey', 'refers'],
  });
  const validate = ajv.compile(schema);
  return validate(value) ? [] : (validate.errors ?? []);
}

export function childSchema(schema: Schema | undefined, key: string | number): Schema | undefined {
  if (typeof key === 'number') return schema?.items;
  if (schema?.properties && Object.hasOwn(schema.properties, key)) return schema.properties[key];
  return schema?.additionalProperties || undefined;
}

export function childrenOf(value: unknown): [string | number, unknown][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isRecord(value) ? Object.entries(value) : [];
}

export function tooDeep(value: unknown, path: Path = []): Path | undefined {
  if (path.length > LIMITS.nesting) return path.slice(0, 4);
  for (const [key, child] of childrenOf(value)) {
    const deep = typeof child === 'object' ? tooDeep(child, [...path, key]) : undefined;
    if (deep) return deep;
  }
  return undefined;
}

function pathOf(pointer: string, root: unknown): Path {
  let value = root;
  return pointer
    .split('/')
    .slice(1)
    .map((token) => {
      const key = Array.isArray(value) ? Number(token) : token.replaceAll('~1', '/').replaceAll('~0', '~');
      value = (value as Record<string, unknown>)[key];
      return key;
    });
}

function brokenRules(
  schema: Schema | undefined,
  value: unknown,
  path: Path,
  misshapen: Set<string>,
): Problem[] {
  if (!schema || value === undefined) return [];
  const inside = childrenOf(value).flatMap(([key, child]) =>
    brokenRules(childSchema(schema, key), child, [...path, key], misshapen),
  );
  const objection = schema.rule && !misshapen.has(JSON.stringify(path)) ? schema.rule(value) : undefined;
  return objection === undefined ? inside : [toProblem(objection, path), ...inside];
}

function toProblem(objection: Objection | string, path: Path): Problem {
  const {
    message,
    key,
    within = [],
  }: Objection = typeof objection === 'string' ? { message: objection } : objection;
  return {
    message,
    path: key === undefined ? [...path, ...within] : [...path, key],
    inKey: key !== undefined,
  };
}

/** Everything that is wrong with a value, each fault once. `rootName` is what messages call the value as a whole. */
export function findProblems(schema: Schema, value: unknown, rootName = 'A journey'): Problem[] {
  const deep = tooDeep(value);
  if (deep) return [{ message: `Values are nested more than ${LIMITS.nesting} deep.`, path: deep }];
  if (!schema.journeyRule || !isRecord(value)) return problemsOfKnown(schema, value, rootName);
  const unknown = rememberedIn(value);
  const known = replaceRemembered(value, (_, path) => standInFor(path.reduce(childSchema, schema)));
  const isKnown = (problem: Problem): boolean =>
    !unknown.some(({ path }) => path.every((key, depth) => problem.path[depth] === key));
  return [
    ...schema.journeyRule(value).map((objection) => toProblem(objection, [])),
    ...problemsOfKnown(schema, known, rootName).filter(isKnown),
  ];
}

function problemsOfKnown(schema: Schema, value: unknown, rootName: string): Problem[] {
  const errors = schemaErrors(schema, value);
  const misshapen = new Set<string>();
  const problems = errors.flatMap((error) => {
    const path = pathOf(error.instancePath, value);
    for (let length = 0; length <= path.length; length += 1)
      misshapen.add(JSON.stringify(path.slice(0, length)));
    return describeError(error, path, rootName) ?? [];
  });
  return [...problems, ...brokenRules(schema, value, [], misshapen)];
}

export function describePath(path: Path): string {
  return path
    .map((key, index) => (typeof key === 'number' ? `[${key}]` : index > 0 ? `.${key}` : key))
    .join('');
}

const MOST_PROBLEMS_TOLD = 20;

export function describeProblems(problems: Problem[]): string {
  const lines = problems
    .slice(0, MOST_PROBLEMS_TOLD)
    .map(({ message, path }) =>
      path.length > 0 ? `${message} At ${describePath(path).slice(0, 200)}.` : message,
    );
  if (problems.length > lines.length) lines.push(`And ${problems.length - lines.length} more.`);
  return lines.join('\n');
}

export function assertValid<S extends Schema>(
  schema: S,
  value: unknown,
  rootName?: string,
): asserts value is Input<S> {
  const problems = findProblems(schema, value, rootName);
  if (problems.length > 0) throw new InvalidInputError(describeProblems(problems));
}

/** A valid value as steps get it: where text is expected, a number or a boolean becomes its text. */
export function parse(schema: Schema | undefined, value: unknown): unknown {
  if (!schema?.type) return value;
  if (Array.isArray(value)) return value.map((item) => parse(schema.items, item));
  if (isRecord(value) && schema.properties) {
    const given = Object.entries(value).filter(([, child]) => child !== undefined);
    return Object.fromEntries(given.map(([key, child]) => [key, parse(childSchema(schema, key), child)]));
  }
  return schema.type.join() === 'string,number,boolean' ? String(value) : value;
}
