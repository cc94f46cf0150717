import type { Mail } from '../mail/mail.js';
import type { Scene } from '../protocol/scene.js';
import type { Step } from '../steps/index.js';

/** One thing that steps changed, as the step that would check it. */
export type Change = Extract<Step, { expect: unknown }>;

export const kindOf = ({ expect }: Change): string => Object.keys(expect)[0] as string;

export interface Review {
  /** The most telling first. */
  changes: Change[];
  /** As it is now. */
  scene: Scene;
  /** Those that are new. */
  mails: Mail[];
}
