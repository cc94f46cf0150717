import type { StateExcerpt } from '../capture/state-excerpt.js';
import type { Change } from '../changes/change.js';
import type { App } from '../dev-server/app-server.js';
import type { Step } from '../steps/index.js';
import type { Warning } from './warning.js';

export type { Warning };

export interface StepResult {
  index: number;
  step: Step;
  status: 'ok' | 'failed' | 'skipped';
  durationMs: number;
}

export interface Failure {
  /** -1 when it failed before its first step. */
  index: number;
  step: Step;
  expected: unknown;
  actual: unknown;
  /** What was expected and seen, then one line for each thing that may explain it. */
  message: string;
  /** The path of a picture of that moment. */
  screenshot?: string;
  /** Where the step's block is in the app's config, as `file:line:column`. */
  blockLocation?: string;
  /** The paths of a visual check's pictures. */
  images?: { expected?: string; actual?: string; diff?: string };
}

export interface Screenshot {
  name: string;
  /** Base64. */
  data: string;
  mimeType: 'image/png';
}

export interface JourneyResult extends StateExcerpt {
  pageId: string;
  passed: boolean;
  /** Only there when the first page did not settle. */
  ready?: false;
  note?: string;
  steps: StepResult[];
  failure?: Failure;
  screenshots: Screenshot[];
  warnings?: Warning[];
  /** The paths of the baselines that `--update-screenshots` wrote. */
  baselinesWritten?: string[];
  /** Only for a journey with `cases` that was sent inline. The other keys are then the first failed row's, or the last row's. */
  cases?: { name: string; passed: boolean; failure?: Failure; warnings?: Warning[] }[];
  /** The id by which a journey that was kept open is resumed. */
  live?: string;
  /** Of a live journey: what these steps changed, as the checks that would pin it. */
  changes?: Change[];
  /** How many more there are than fit. */
  changesLeftOut?: number;
  /** The app that it ran against. */
  app?: App;
}
