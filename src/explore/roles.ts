/** Who explores, and which pages each of them opens. */

import { parse } from 'node:path';
import { show } from '../base/text/wording.js';
import type { DataSet } from '../data/data-set.js';
import type { Journey } from '../journey/schema.js';
import { signInFilesOf } from '../journey/sign-in-files.js';
import type { AppIndex, Page } from '../lowdefy/config/app-index.js';
import { userReadsOf } from '../lowdefy/config/hints.js';
import { knowsUsers, rolesOf } from '../lowdefy/config/roles.js';
import { type GivenUser, isUserName, parseUser, signInFileOf } from '../lowdefy/user-schema.js';

export interface Role {
  /** As in "the page as …". */
  label: string;
  /** Undefined for the default user. */
  user?: GivenUser;
  /** Undefined when only the app knows. */
  roles?: string[];
}

export interface PlannedVisit {
  role: Role;
  page: Page;
  /** The access rules keep this role out. */
  isOutsider: boolean;
}

function roleOf(user: GivenUser, set: DataSet | undefined): Role {
  if (user === 'none') return { label: 'a visitor who is signed out', user, roles: [] };
  const file = signInFileOf(user);
  if (file !== undefined) return { label: `the user of ${parse(file).name}`, user };
  const fields = isUserName(user) ? set?.users[user] : parseUser(user);
  const roles: string[] = Object(fields).roles ?? [];
  return { label: isUserName(user) ? user : roles.join(' and ') || show(user, 40), user, roles };
}

/** `given` are those that the caller named. */
export function findRoles(
  given: GivenUser[] | undefined,
  index: AppIndex | undefined,
  set: DataSet | undefined,
  suite: Journey[],
): Role[] {
  if (given?.length) return given.map((user) => roleOf(user, set));
  const named = Object.keys(set?.users ?? {}).map((name) => roleOf(name, set));
  const unnamed = (index ? rolesOf(index) : []).filter(
    (role) => !named.some(({ roles }) => roles?.includes(role)),
  );
  const files = new Set(suite.flatMap(signInFilesOf).map(({ file }) => file));
  const others: GivenUser[] = [
    ...unnamed.map((role) => ({ roles: [role] })),
    ...Array.from(files, (file) => ({ _signIn: file })),
    ...(index && knowsUsers(index) ? ['none'] : []),
  ];
  return [{ label: 'the default user', roles: [] }, ...named, ...others.map((user) => roleOf(user, set))];
}

function mayOpen({ user, roles }: Role, { access }: Page): boolean {
  if (Array.isArray(access)) return roles?.some((role) => access.includes(role)) ?? true;
  return access !== 'signed in' || user !== 'none';
}

/** A role skips a page that somebody else opens, unless that page asks who they are in a place that is new to them. */
export function planVisits(pages: Page[], roles: Role[]): PlannedVisit[] {
  const opened = new Set<Page>();
  const visits = roles.flatMap((role) => {
    const known = new Set<string>();
    return pages.flatMap((page): PlannedVisit[] => {
      const reads = userReadsOf(page);
      // Until a sign-in has run, nobody knows whether the default user got in.
      const isNew =
        !opened.has(page) ||
        reads.some((place) => !known.has(place)) ||
        (!role.roles && page.access !== 'anybody');
      if (!mayOpen(role, page) || !isNew) return [];
      opened.add(page);
      for (const place of reads) known.add(place);
      return [{ role, page, isOutsider: false }];
    });
  });
  const refusals = pages.flatMap((page) =>
    roles
      .filter((role) => !mayOpen(role, page))
      .slice(0, 1)
      .map((role) => ({ role, page, isOutsider: true })),
  );
  return [...visits, ...refusals];
}
