/** The things that a journey names, found through the schemas, so that no step has to be asked. */

import type { Path } from '../base/schema/problem.js';
import type { Referent, Schema } from '../base/schema/schema.js';
import { childrenOf, childSchema, parse } from '../base/schema/validate.js';
import type { Target } from '../protocol/target.js';
import { type Step, stepSchema } from '../steps/index.js';

export interface Mention {
  kind: Referent;
  name: string;
  path: Path;
}

export function mentionsIn(schema: Schema | undefined, value: unknown, path: Path = []): Mention[] {
  if (!schema) return [];
  if (typeof value === 'string') return schema.refers ? [{ kind: schema.refers, name: value, path }] : [];
  return childrenOf(value).flatMap(([key, child]) =>
    mentionsIn(childSchema(schema, key), child, [...path, key]),
  );
}

export function mentionsInSteps(steps: readonly unknown[]): Mention[] {
  return steps.flatMap((step, index) => mentionsIn(stepSchema, step, ['steps', index]));
}

export function mentionsOf(kind: Referent, steps: readonly unknown[]): Mention[] {
  return mentionsInSteps(steps).filter((mention) => mention.kind === kind);
}

/** The addresses whose mail the steps read, in lower case. */
export function addressesRead(steps: readonly unknown[]): string[] {
  return [...new Set(mentionsOf('mail', steps).map(({ name }) => name.trim().toLowerCase()))];
}

/** What a step is about on the page, when it names something there. */
export function targetOf(step: Step): Target | undefined {
  const within = (schema: Schema | undefined, value: unknown): Target | undefined => {
    if (typeof value === 'string') return schema?.refers === 'block' ? { blockId: value } : undefined;
    if (schema?.properties?.blockId)
      return ['blockId', 'text', 'containing', 'label', 'role', 'css'].some((key) => key in Object(value))
        ? (value as Target)
        : undefined;
    return childrenOf(schema?.properties && value)
      .map(([key, child]) => within(childSchema(schema, key), child))
      .find(Boolean);
  };
  return within(stepSchema, parse(stepSchema, step));
}
