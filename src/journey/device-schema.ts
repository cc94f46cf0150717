import { name, object, oneOf, type Schema, whole } from '../base/schema/schema.js';
import { quote } from '../base/text/wording.js';

function known(description: string, what: string, isKnown: (value: string) => unknown): Schema<string> {
  const accepts = (value: string): unknown => {
    try {
      return isKnown(value);
    } catch {
      return false;
    }
  };
  return {
    ...name(description),
    rule: (value) => (accepts(value) ? undefined : `${quote(value)} is not ${what}.`),
  };
}

function isMoment(text: string): boolean {
  const day = /^(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/.exec(text)?.[1];
  // Date turns 30 February into a day in March.
  return day !== undefined && new Date(day).toISOString().startsWith(day) && !Number.isNaN(Date.parse(text));
}

export const deviceKeys = {
  viewport: object(
    { width: whole('In CSS pixels.', 1, 4096), height: whole('In CSS pixels.', 1, 4096) },
    ['width', 'height'],
    { description: '1280 by 800 by default.' },
  ),
  colorScheme: oneOf('`light` or `dark`. The default is `light`.', ['light', 'dark']),
  locale: known("The browser's language, such as de-DE.", 'a locale such as de-DE', (locale) =>
    Intl.getCanonicalLocales(locale),
  ),
  timezone: known(
    'Such as Europe/Berlin.',
    'a time zone such as Europe/Berlin',
    (timeZone) => /^[a-z]/i.test(timeZone) && new Intl.DateTimeFormat('en', { timeZone }),
  ),
  now: known(
    "The date or time at which the browser's clock starts. The clock then runs on. A time with no offset is in the journey's time zone.",
    'a date or time such as 2031-03-14 or 2031-03-14T09:30:00Z',
    isMoment,
  ),
};
