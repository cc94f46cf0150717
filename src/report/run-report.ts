import type { Outcome } from '../suite/outcome.js';
import type { Coverage, PageReach } from '../suite/report-types.js';

/** A run, finished or not. Every report is made from this alone. */
export interface RunReport {
  startedAt: string;
  durationMs: number;
  outcomes: Outcome[];
  interrupted?: true;
  /** What stopped the run, or selected nothing. */
  error?: string;
  coverage?: Coverage;
}

/** What only the HTML report shows. */
export interface HtmlReport extends RunReport {
  pages?: PageReach[];
  /** Of `explore`. Its failed outcomes are findings, each told by its message, and its passed ones are drafts. */
  exploration?: { messages: Map<Outcome, string>; leftOut: Record<string, string[]> };
}

/** Every file of ours says this near its start, which is how we know that we may replace it. */
export const GENERATOR = 'lowdefy-journeys';
