import type { Objection, Schema } from '../base/schema/schema.js';
import { strayOperator } from '../base/schema/schema-errors.js';
import { quote } from '../base/text/wording.js';
import { isRecord } from '../base/values/plain.js';

/** A user as it is written: an object, the same as JSON text, `none`, or names from a data set. */
export type GivenUser = Record<string, unknown> | string | string[];
export type User = Record<string, unknown> | 'none';

export const isUserName = (user: unknown): user is string =>
  typeof user === 'string' && user !== 'none' && /^[^{]/.test(user);

/** Undefined for names, which only a data set can resolve. */
export function parseUser(user: GivenUser): User | undefined {
  if (Array.isArray(user)) return undefined;
  if (typeof user !== 'string' || user === 'none') return user;
  try {
    const parsed: unknown = JSON.parse(user);
    return isRecord(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** The journey file that signs this user in, if they have one. */
export function signInFileOf(given: GivenUser | undefined): string | undefined {
  const parsed = given && parseUser(given);
  return isRecord(parsed) && typeof parsed._signIn === 'string' ? parsed._signIn : undefined;
}

function checkSignIn(user: Record<string, unknown>): Objection | undefined {
  if (typeof user._signIn !== 'string' || user._signIn === '')
    return { key: '_signIn', message: '"_signIn" takes the path of a journey file that signs in.' };
  const other = Object.keys(user).find((key) => key !== '_signIn');
  return other === undefined
    ? undefined
    : {
        key: other,
        message: `With "_signIn" the app decides who the user is, so ${quote(other)} cannot be given.`,
      };
}

export const user: Schema<GivenUser> = {
  type: ['object', 'string'],
  description:
    "Who is signed in. Fields such as `{ roles: [admin] }` are merged over the default user, who is signed in and has no roles. `none` sets no user, so the app's own sign-in decides. `{ _signIn: file }` starts with the session that the journey in that file left in the browser.",
  rule(given) {
    const parsed = parseUser(given);
    if (!parsed)
      return `A user is an object such as { roles: [admin] }, or none, but this is ${quote(String(given))}.`;
    const operator = ['_ref', '_env', '_case'].find((key) => Object.hasOwn(Object(parsed), key));
    if (operator) return { key: operator, message: strayOperator(operator) as string };
    if (parsed !== 'none' && '_signIn' in parsed) return checkSignIn(parsed);
    if (parsed === 'none' || parsed.roles === undefined) return undefined;
    const listed = Array.isArray(parsed.roles) && parsed.roles.every((role) => typeof role === 'string');
    return listed
      ? undefined
      : { key: 'roles', message: '"roles" must be a list of strings, such as [admin].' };
  },
};

/** Where there may be a data set. */
export const userOrName: Schema<GivenUser> = {
  ...user,
  description: `${user.description} Any other text names a user of the data set.`,
  rule: (given) => (isUserName(given) ? undefined : user.rule?.(given)),
};

/** A list is expanded, like `cases`, before it is validated. */
export const journeyUser: Schema<GivenUser> = {
  ...userOrName,
  type: ['object', 'string', 'array'],
  items: { type: ['string'] },
  description: `${userOrName.description} With a list of names, the journey runs once for each.`,
};
