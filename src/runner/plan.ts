import type { Journey } from '../journey/schema.js';
import { parse } from '../journey/validate.js';
import { STEPS, stepSchema } from '../steps/index.js';
import { dispatch, type StepDefinition } from '../steps/step.js';

export type PlannedStep = [definition: StepDefinition, input: unknown];

export function planSteps({ steps }: Journey): PlannedStep[] {
  return steps.map((step) => dispatch(STEPS, parse(stepSchema, step) as object));
}

/** The addresses whose mail a journey reads, in lower case. */
export function addressesRead(journey: Journey): string[] {
  const addresses = planSteps(journey).flatMap(
    ([definition, input]) => definition.readsMailTo?.(input) ?? [],
  );
  return [...new Set(addresses.map((address) => address.trim().toLowerCase()))];
}
