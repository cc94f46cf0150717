/** What the report's page is given. Unlike results.json, it may change in any release. It must import no Node code. */

import type { Box } from '../../protocol/messages.js';
import type { Warning } from '../../runner/warning.js';
import type {
  Coverage,
  Exchange,
  MailExcerpt,
  PageReach,
  Runs,
  Status,
  Summary,
} from '../../suite/report-types.js';

export interface StepView {
  /** -1 is the opening of the first page. */
  index: number;
  person: string;
  verb: string;
  detail: string;
  status: 'ok' | 'failed' | 'skipped';
  durationMs?: number;
  url?: string;
  picture?: string;
  outline?: Box;
}

export interface FailureView {
  index: number;
  place: string;
  expected: string;
  actual: string;
  notes: string[];
  /** Lines. Each lead begins with a dash, and its other lines are indented. */
  leads: string[];
  blockLocation?: string;
  images?: { expected?: string; actual?: string; diff?: string };
}

export interface JourneyView {
  /** Names it in the address. It stays the same from run to run. */
  id: string;
  name: string;
  place: string;
  status: Status;
  durationMs: number;
  /** One line on what is wrong. */
  headline?: string;
  runs?: Runs;
  /** All that there is to say of a journey that did not run. */
  remarks: string[];
  steps: StepView[];
  failure?: FailureView;
  warnings: Warning[];
  requests: Exchange[];
  requestsLeftOut: number;
  mails: MailExcerpt[];
  state?: string;
  links: { name: string; path: string }[];
}

export interface ReportData {
  startedAt: string;
  durationMs: number;
  summary: Summary;
  alert?: string;
  coverage?: Coverage;
  pages: PageReach[];
  /** Only of `explore`: what it left out, by heading. */
  leftOut?: Record<string, string[]>;
  journeys: JourneyView[];
}
