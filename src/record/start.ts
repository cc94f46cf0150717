/** Where a recording starts, and as whom. */

import { InvalidInputError } from '../base/errors.js';
import { assertValid } from '../base/schema/validate.js';
import { isRecord } from '../base/values/plain.js';
import { inlineJourneySchema } from '../journey/schema.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import { knowsUsers } from '../lowdefy/config/roles.js';
import { type UserCookie, userCookies } from '../lowdefy/user.js';
import { type GivenUser, isUserName, parseUser, signInFileOf } from '../lowdefy/user-schema.js';
import type { RunSetup } from '../runner/environment.js';

const CREDENTIAL = /token|secret|passw|session|expires|^(iat|exp|jti|nonce)$/i;

/** `page` may have a query, as an address does. */
export function setupOf(page: string, user: GivenUser | undefined): RunSetup {
  const [, pageId = '', query] = /^([^#]*?)\?(.*)$/.exec(page) ?? [page, page];
  if (user !== undefined && user !== 'none' && (isUserName(user) || signInFileOf(user) !== undefined))
    throw new InvalidInputError(
      '--user takes none, or fields such as "{ roles: [admin] }". To record a sign-in, give none and sign in.',
    );
  const setup = {
    pageId: pageId || '/',
    ...(query && { urlQuery: Object.fromEntries(new URLSearchParams(query)) }),
    ...(user !== undefined && { user }),
  };
  assertValid(inlineJourneySchema, { ...setup, steps: [] });
  return setup;
}

/** In their own browser, a person stays who they are unless they name a user. */
export function cookiesFor(
  { user }: RunSetup,
  isAttached: boolean,
  shape: UserCookie,
): Record<string, string> {
  if (user === 'none' || (isAttached && user === undefined)) return {};
  return userCookies(user === undefined ? undefined : (parseUser(user) as Record<string, unknown>), shape);
}

/** `shown` is who the page in their own browser said that they were. */
export function withShownUser(setup: RunSetup, shown: unknown, index: AppIndex | undefined): RunSetup {
  if (setup.user !== undefined || shown === undefined) return setup;
  if (!isRecord(shown)) return index && !knowsUsers(index) ? setup : { ...setup, user: 'none' };
  return {
    ...setup,
    user: Object.fromEntries(Object.entries(shown).filter(([key]) => !CREDENTIAL.test(key))),
  };
}
