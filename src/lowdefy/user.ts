/** Acting as a user: the cookies that Lowdefy's dev and e2e servers read, and the check that they did. */

import { CannotRunError } from '../base/errors.js';
import { listOf, show } from '../base/text/wording.js';
import { firstDifference } from '../base/values/difference.js';
import { toPlain } from '../base/values/plain.js';
import type { Person } from '../browser/person.js';
import { withoutMissing } from './session-fields.js';

export type UserCookie = 'plain' | 'wrapped';
type Fields = Record<string, unknown>;

const DEFAULT_USER = { id: 'lowdefy-headless', sub: 'lowdefy-headless', name: 'Lowdefy Headless', roles: [] };
const LONGEST_COOKIE = 4000;

const WAYS =
  'A Lowdefy 6 dev server and an e2e build take the user from our cookie, and later 7 dev servers with --user-cookie wrapped. ' +
  'Start a 4 or 5 dev server with LOWDEFY_DEV_USER set to the user as JSON. Anywhere else, write user: none and sign in through the app.';

export function userCookies(named: Fields | undefined, shape: UserCookie): Record<string, string> {
  const user = { ...DEFAULT_USER, ...named };
  const values = {
    lowdefy_headless_user: shape === 'wrapped' ? { user, explicit: named !== undefined } : user,
    lowdefy_e2e_user: user,
  };
  const cookies = Object.entries(values).map(([name, value]): [string, string] => [
    name,
    Buffer.from(JSON.stringify(value)).toString('base64'),
  ]);
  if (cookies.some(([, value]) => value.length > LONGEST_COOKIE)) {
    throw new CannotRunError('The user is too large for a cookie. Keep it under 2,900 bytes of JSON.');
  }
  return Object.fromEntries(cookies);
}

export async function injectUser(
  person: Person,
  appUrl: string,
  named: Fields | undefined,
  shape: UserCookie,
): Promise<void> {
  await person.setCookies(new URL(appUrl).origin, userCookies(named, shape));
}

/** Null when nobody is signed in, and undefined when the page does not say. */
export async function readSignedInUser(person: Person): Promise<Fields | null | undefined> {
  const shown = await person.read((page) => page.lowdefy.signedInUser(), null);
  return shown as Fields | null | undefined;
}

function comparable(key: string, value: unknown): unknown {
  if (key !== 'roles') return toPlain(value) ?? null;
  return Array.isArray(value) ? [...new Set(value)].sort() : (value ?? []);
}

const firstDifferingKey = (wanted: Fields, shown: Fields | null): string | undefined =>
  Object.keys(wanted).find((key) =>
    firstDifference(comparable(key, wanted[key]), comparable(key, shown?.[key])),
  );

/** The named fields that the app's session left out. Undefined unless the page shows our own user, less those. */
function droppedFields(named: Fields, shown: Fields, mapped: string[] | undefined): string[] | undefined {
  const { kept, missing } = withoutMissing({ ...DEFAULT_USER, ...named }, shown);
  if (firstDifferingKey(kept, shown) !== undefined) return undefined;
  const isOnlyOurs = (path: string): boolean =>
    path === 'roles' ? [named.roles ?? []].flat().length === 0 : path in DEFAULT_USER && !(path in named);
  const dropped = missing.filter((path) => !isOnlyOurs(path));
  const isMapped = (path: string): boolean =>
    mapped?.some((field) => `${path}.`.startsWith(`${field}.`) || field.startsWith(`${path}.`)) ?? false;
  if (dropped.some(isMapped)) return undefined;
  // A user that the server was started with would not also have the claims that we added.
  const hasOurClaims = 'sub' in kept && 'name' in kept;
  const showsOnlyMapped =
    mapped !== undefined && Object.keys(kept).length > 0 && Object.keys(kept).every(isMapped);
  return hasOurClaims || showsOnlyMapped ? dropped : undefined;
}

/**
 * Refuses to go on as somebody other than the journey named. `shown` is who the page says is signed in.
 * Returns a warning when the app took the user but not all of their fields.
 */
export function assertUser(
  named: Fields | 'none',
  shown: Fields | null,
  mappedFields: () => string[] | undefined = () => undefined,
): string | undefined {
  if (named === 'none') {
    if (!shown) return undefined;
    throw new CannotRunError(
      `The journey has user: none, but the app has ${show(shown)} signed in from the start. Start its server without LOWDEFY_DEV_USER or a mock user.`,
    );
  }
  const key = firstDifferingKey(named, shown);
  if (shown && key === undefined) return undefined;
  const dropped = shown && droppedFields(named, shown, mappedFields());
  // With no roles, every check of who may do what would be about somebody else.
  if (dropped?.includes('roles'))
    throw new CannotRunError(
      `The app took the user ${show(named)} but dropped their roles. Add roles to auth.userFields in its config.`,
    );
  if (dropped)
    return `The app took the user without ${listOf(dropped)}: it keeps only the standard claims and what auth.userFields lists.`;
  const seen =
    shown && key !== undefined
      ? `the signed-in user's "${key}" is ${show(shown[key])}`
      : 'nobody is signed in';
  throw new CannotRunError(`The app did not accept the user ${show(named)}: ${seen}. ${WAYS}`);
}

export function describeDefaultUser(shown: Fields | null): string | undefined {
  if (shown?.id === DEFAULT_USER.id || shown?.sub === DEFAULT_USER.sub) return undefined;
  return `The app did not accept the default user, so the journey ran ${shown ? `as ${show(shown, 100)}` : 'signed out'}.`;
}
