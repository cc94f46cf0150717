import type { Schema } from '../base/schema/schema.js';
import { quote } from '../base/text/wording.js';
import { defineStep } from './step.js';

export function checkPictureName(name: string): string | undefined {
  const leaves = /^([/\\]|[a-z]:[/\\])/i.test(name) || name.split(/[/\\]/).includes('..');
  return leaves
    ? `The screenshot name ${quote(name)} is a path that leaves its folder. Give a plain name.`
    : undefined;
}

const schema: Schema<string | true | null> = {
  type: ['string', 'boolean', 'null'],
  minLength: 1,
  rule(name: unknown) {
    if (name === false) return '"screenshot" takes a name, or true.';
    return typeof name === 'string' ? checkPictureName(name) : undefined;
  },
};

export const screenshot = defineStep({
  schema,
  help: 'Take a PNG of the viewport. Give its name, or give true or null to have it named step-<index>.',
  examples: ['screenshot: booked'],
  async run(name, { person, index, keepScreenshot }) {
    keepScreenshot(typeof name === 'string' ? name : `step-${index}`, await person.screenshot());
  },
});
