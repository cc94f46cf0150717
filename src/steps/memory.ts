import { StepFailure } from '../base/errors.js';
import type { Schema } from '../base/schema/schema.js';
import { childSchema, describeProblems, findProblems } from '../base/schema/validate.js';
import { suggest } from '../base/text/nearest.js';
import type { Secrets } from '../base/text/secrets.js';
import { quote, show } from '../base/text/wording.js';
import { explainMissingPath, readPath, splitPath } from '../base/values/path.js';
import { rememberedIn, replaceRemembered } from '../base/values/remembered.js';

const NUMBER = /^-?\d+(\.\d+)?$/;

/** What is read from a page or a task is mostly text, also where a step takes a number. */
function fit(value: unknown, { type = [] }: Schema = {}): unknown {
  if (type.length === 0 || type.includes(typeof value)) return value;
  if (typeof value === 'number' && type.includes('integer')) return value;
  if (typeof value !== 'string')
    return type.includes('string') && typeof value !== 'object' ? String(value) : value;
  if (NUMBER.test(value) && (type.includes('integer') || type.includes('number'))) return Number(value);
  return type.includes('boolean') && /^(true|false)$/.test(value) ? value === 'true' : value;
}

/** Digits that were read from a page may be a number in the database. A count of 0 must not pass on that difference. */
function eitherType(value: unknown, path: readonly (string | number)[]): unknown {
  const isInQuery =
    path[1] === 'db' &&
    path[2] === 'match' &&
    !path.slice(3).some((key) => /^\$(?!and|or|nor)/.test(String(key)));
  return isInQuery && typeof value === 'string' && NUMBER.test(value)
    ? { $in: [value, Number(value)] }
    : value;
}

/** The values that the steps of one run have remembered. */
export class Memory {
  private readonly values: Record<string, unknown> = Object.create(null);

  constructor(private readonly secrets?: Secrets) {}

  /** `source` is the text that it was cut from. A piece of a secret is a secret. */
  keep(name: string, value: unknown, { source = '' } = {}): void {
    const { secrets } = this;
    if (
      typeof value === 'string' &&
      source.includes(value) &&
      secrets?.hide(source).includes(value) === false
    )
      secrets.add(value);
    this.values[name] = value;
  }

  /** The step with its values in place. A failure, when one is missing or is not what the step takes. */
  fillIn<T>(schema: Schema<T>, step: T): T | StepFailure {
    const names = rememberedIn(step).map(({ use }) => String(use._remembered));
    if (names.length === 0) return step;
    const missing = names.find((name) => readPath(this.values, name) === undefined);
    if (missing !== undefined) return this.explainMissing(missing);
    const filled = replaceRemembered(step, (name, path) =>
      eitherType(
        fit(readPath(this.values, String(name)), path.reduce(childSchema, schema as Schema | undefined)),
        path,
      ),
    );
    const problems = findProblems(schema, filled, 'A step');
    if (problems.length === 0) return filled;
    return new StepFailure('what was remembered to suit the step', {
      seen: describeProblems(problems.slice(0, 1)),
      hints: [...new Set(names)].map((name) => `${quote(name)} is ${show(readPath(this.values, name))}.`),
    });
  }

  /** Those of the steps whose values are known by now. */
  fillInKnown<T>(schema: Schema<T>, steps: readonly T[]): T[] {
    return steps
      .map((step) => this.fillIn(schema, step))
      .filter((step): step is T => !(step instanceof StepFailure));
  }

  private explainMissing(path: string): StepFailure {
    const [name = ''] = splitPath(path);
    const seen =
      name in this.values
        ? (explainMissingPath(this.values, path) ?? 'it has no such key')
        : `no step has remembered it.${suggest(name, Object.keys(this.values), 'Remembered')}`;
    return new StepFailure(`${quote(path)} to have been remembered`, seen);
  }
}
