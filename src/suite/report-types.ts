/** Plain data that the HTML report's page shows too, so this file imports nothing. */

export type Status = 'passed' | 'failed' | 'flaky' | 'invalid' | 'not-run' | 'skipped';

/** How the repeats of one journey went. */
export interface Runs {
  passed: number;
  total: number;
}

/** Flaky journeys are among the failed. Skipped ones are not among the total. */
export interface Summary {
  total: number;
  passed: number;
  failed: number;
  flaky?: number;
  skipped?: number;
}

export interface Missed {
  id: string;
  pageId: string;
  location: string;
}

export type Coverage = Record<'pages' | 'controls' | 'requests', { total: number; missed: Missed[] }> & {
  /** Where the config is computed, so that the totals may be too low. */
  computedAt: string[];
};

/** One page of the app, and how far the journeys reach into it. */
export interface PageReach {
  id: string;
  /** The names of those that show it. */
  journeys: string[];
  /** Where coverage was measured. */
  controls?: { reached: number; total: number };
}

export interface Exchange {
  /** The step during which it began. */
  index: number;
  method: string;
  url: string;
  /** A status code, or why there is none. */
  status: number | string;
  durationMs?: number;
}

export interface MailExcerpt {
  /** The steps during which it arrived or was read. */
  steps: number[];
  to: string[];
  subject: string;
  text: string;
}

export const wentWell = ({ status }: Exchange): boolean => typeof status === 'number' && status < 400;
