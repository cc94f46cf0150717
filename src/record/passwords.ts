/** Keeps what was typed into password fields out of all that is written or shown. */

import { commonCheck } from '../authoring/loosen.js';
import { Secrets } from '../base/text/secrets.js';
import { mapTexts } from '../base/values/map-texts.js';
import type { Change } from '../changes/change.js';
import type { Step } from '../steps/index.js';
import type { Entry } from './timeline.js';

const VARIABLE = 'JOURNEY_PASSWORD';

const ORDINARY_WORD = /^[a-z]{1,8}$/i;

export class Passwords {
  /** Those that a password manager or the app itself filled in. */
  readonly found = new Set<string>();

  /** `fileText` is that of the file that is added to. A variable that it names may stand for another password. */
  constructor(
    private readonly entries: readonly Entry[],
    private readonly fileText: string,
  ) {}

  /** Those of undone steps too, since the page may still hold them. */
  get values(): string[] {
    const intents = this.entries.flatMap((entry) => entry.intents);
    return [
      ...new Set([
        ...this.found,
        ...intents.flatMap((intent) => (intent.kind === 'fill' && intent.isPassword ? intent.value : [])),
      ]),
    ];
  }

  /** A payload loses the key that holds one. Any other check that holds one is dropped. */
  withoutThem(checks: Change[]): Change[] {
    const { values } = this;
    if (values.length === 0) return checks;
    // "admin" is also in "/admin", which gives nothing away.
    const secrets = new Secrets(values.filter((value) => !ORDINARY_WORD.test(value)));
    const holdsOne = (text: string): boolean =>
      values.some(
        (value) => text === value || text.includes(ORDINARY_WORD.test(value) ? `=${value}` : value),
      ) || secrets.hide(text) !== text;
    return checks.flatMap((check) => {
      const twin = mapTexts(check, (text) => (holdsOne(text) ? '' : text));
      const kept = 'calls' in check.expect ? commonCheck(check, twin) : check;
      let isClean = true;
      mapTexts(kept, (text) => (isClean &&= !holdsOne(text)));
      return kept && isClean ? kept : [];
    });
  }

  /** Puts `_env` in the place of each, and says which variables that takes. */
  asVariables(steps: Step[]): { steps: Step[]; variables: string[] } {
    const [{ values }, names] = [this, new Map<string, string>()];
    const nameOf = (password: string): string => {
      for (let number = 1; !names.has(password); number += 1) {
        const name = number === 1 ? VARIABLE : `${VARIABLE}_${number}`;
        const isUnused = process.env[name] === undefined && !new RegExp(`\\b${name}\\b`).test(this.fileText);
        if ((isUnused || process.env[name] === password) && ![...names.values()].includes(name))
          names.set(password, name);
      }
      return names.get(password) as string;
    };
    const hide = (step: Step): Step =>
      'fill' in step && values.includes(String(step.fill.value))
        ? { fill: { ...step.fill, value: mapTexts(step.fill.value, (text) => ({ _env: nameOf(text) })) } }
        : step;
    return { steps: steps.map(hide), variables: [...names.values()] };
  }
}
