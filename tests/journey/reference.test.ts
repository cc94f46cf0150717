import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { stepReference } from '../../dist/journey/reference.js';
import { findProblems } from '../../dist/journey/validate.js';
import { EXPECTATIONS } from '../../dist/steps/expect/index.js';
import { STEPS, stepSchema } from '../../dist/steps/index.js';
import { expect, test } from '../support/fixtures.js';

test('docs/steps.md is what "npm run generate" writes', () => {
  expect(readFileSync('docs/steps.md', 'utf8')).toBe(stepReference());
});

test('every example in the table of steps is a valid step', () => {
  const examples = [...Object.values(STEPS), ...Object.values(EXPECTATIONS)].flatMap((step) => step.examples);
  expect(examples.length).toBeGreaterThan(15);
  expect(examples.flatMap((example) => findProblems(stepSchema, parse(example)))).toEqual([]);
});
