import type { Step } from '../steps/index.js';

/** One thing that steps changed, as the step that would check it. */
export type Change = Extract<Step, { expect: unknown }>;
