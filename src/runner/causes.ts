/** Asks the page, once a step has failed, what in the app may have caused it. */
import { readPath } from '../base/values/path.js';
import { mentionsOf, targetOf } from '../journey/mentions.js';
import { findLeads } from '../lowdefy/causes/find-leads.js';
import { Inquiry, type Question } from '../lowdefy/causes/inquiry.js';
import type { Lead } from '../lowdefy/causes/lead.js';
import { unloadedCalls } from '../lowdefy/causes/unloaded-calls.js';
import type { Step } from '../steps/index.js';
import type { RunEnvironment } from './environment.js';
import type { People } from './people.js';

const READING_MS = 1000;
const TEXT_KEYS = ['text', 'containing', 'label', 'contains', 'equals'];

function questionOf(step: Step, earlier: Step[]): Omit<Question, 'unloadedCalls'> {
  const [verb = '', input] = Object.entries('expect' in step ? step.expect : step)[0] ?? [];
  const statePath = verb === 'state' ? readPath(input, 'path') : verb === 'wait' && readPath(input, 'state');
  return {
    verb,
    blockId: targetOf(step)?.blockId,
    statePath: typeof statePath === 'string' ? statePath : undefined,
    requestIds: mentionsOf('request', [step]).map(({ name }) => name),
    wantsNone: readPath(input, 'count') === 0,
    texts: TEXT_KEYS.map((key) => readPath(input, key)).filter((text) => typeof text === 'string'),
    usedBlockIds: mentionsOf('block', earlier).map(({ name }) => name),
  };
}

/** Gives a function of what the failure says already. It finds nothing on a page that is not Lowdefy's, or that has hung. */
export async function readLeads(
  people: People,
  { app, secrets }: RunEnvironment,
  step: Step,
  earlier: Step[],
): Promise<(said: string) => Lead[]> {
  const person = people.hasBegun ? people.current : undefined;
  if (!person || person.isNavigating || person.hasLostTab) return () => [];
  const evidence = await person
    .read((page) => page.reader.readEvidence(), null, READING_MS)
    .catch(() => null);
  if (!evidence) return () => [];
  const question = {
    ...questionOf(step, earlier),
    unloadedCalls: await unloadedCalls(people.currentCalls, evidence),
  };
  return (said) => {
    try {
      return findLeads(new Inquiry(question, evidence, app.index(), secrets), said);
    } catch {
      // A release that we have not run may shape its config otherwise, and that must not cost the verdict.
      return [];
    }
  };
}
