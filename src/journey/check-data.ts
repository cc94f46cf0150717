/** What a journey says about its data set: the name, its users, and the collections that it checks. */
import type { Problem } from '../base/schema/problem.js';
import type { Objection } from '../base/schema/schema.js';
import { nearest, suggest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import type { FileProblem } from '../base/yaml/source.js';
import { type DataSet, readDataSet } from '../data/data-set.js';
import { locateCollection, problemsOfSet } from '../data/fit.js';
import type { Sought } from '../data/run-data.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import { type GivenUser, isUserName } from '../lowdefy/user-schema.js';
import type { Step } from '../steps/index.js';

export interface WithData {
  data?: string;
  user?: GivenUser;
  people?: Record<string, GivenUser>;
  steps: readonly Step[];
}

const MOST_PROBLEMS_TOLD = 20;

function namedUsers({ user, people = {} }: WithData): { name: string; path: string[] }[] {
  return [
    ...[user].flat().map((name) => ({ name, path: ['user'] })),
    ...Object.entries(people).map(([person, name]) => ({ name, path: ['people', person] })),
  ].flatMap(({ name, path }) => (isUserName(name) ? { name, path } : []));
}

function dbChecks({ steps }: WithData): { sought: Sought; path: (string | number)[] }[] {
  return steps.flatMap((step, index) =>
    'expect' in step && 'db' in step.expect
      ? { sought: step.expect.db, path: ['steps', index, 'expect', 'db'] }
      : [],
  );
}

/** What only means something with `data`, in a journey that has none. */
export function needsData(journey: WithData): Objection | undefined {
  if (journey.data !== undefined) return undefined;
  const [[named], [check]] = [namedUsers(journey), dbChecks(journey)];
  if (named)
    return {
      message: `The user ${quote(named.name)} is a name from a data set, and the journey has no "data". Add that, or give an object such as { roles: [admin] }, or none.`,
      within: named.path,
    };
  return (
    check && {
      message: '"db" reads the database of a data set, and the journey has no "data".',
      within: check.path,
    }
  );
}

function checkUsers(journey: WithData, { name: set, users }: DataSet): Problem[] {
  const names = Object.keys(users);
  const lacks = (name: string): string => `The data set ${quote(set)} has no user ${quote(name)}.`;
  const acting = journey.steps.map((step) => ('as' in step ? step.as : 'main'));
  const isKnown = (name: string): boolean =>
    name === 'main' || names.includes(name) || Object.hasOwn(journey.people ?? {}, name);
  return [
    ...namedUsers(journey)
      .filter(({ name }) => !names.includes(name))
      .map(({ name, path }) => ({ message: lacks(name) + suggest(name, names, 'Its users'), path })),
    ...journey.steps.flatMap((step, index) => {
      const [key, { as }] =
        'request' in step ? ['request', step.request] : 'call' in step ? ['call', step.call] : ['', {}];
      return !isUserName(as) || isKnown(as) || acting.slice(0, index).includes(as)
        ? []
        : { message: lacks(as) + suggest(as, names, 'Its users'), path: ['steps', index, key, 'as'] };
    }),
    // Any other name is a person who acts as the journey's user, as somebody whose name is misspelt quietly would.
    ...acting.flatMap((name, index) =>
      typeof name !== 'string' || isKnown(name) || nearest(name, names).length === 0
        ? []
        : {
            message: `${lacks(name)}${suggest(name, names)} If this is somebody else, list them under "people".`,
            path: ['steps', index, 'as'],
          },
    ),
  ];
}

/** `problems` lie in the journey, and `inFile` in the data set. With no `index`, connections are not checked. */
export function checkData(
  journey: WithData,
  configDirectory: string,
  index: () => AppIndex | undefined,
): { set?: DataSet; problems: Problem[]; inFile: FileProblem[] } {
  if (journey.data === undefined) {
    const { message, within: path = [] } = needsData(journey) ?? {};
    return { problems: message ? [{ message, path }] : [], inFile: [] };
  }
  const set = readDataSet(configDirectory, journey.data);
  if (typeof set === 'string') return { problems: [{ message: set, path: ['data'] }], inFile: [] };
  const app = index();
  const inFile = problemsOfSet(set, app).slice(0, MOST_PROBLEMS_TOLD);
  if (inFile.length > 0) return { problems: [], inFile };
  const misplaced = dbChecks(journey).flatMap(({ sought, path }) => {
    // A name that is remembered on the way is checked when its step runs.
    const isWritten = [sought.collection, sought.connectionId ?? ''].every(
      (name) => typeof name === 'string',
    );
    const located = app && isWritten && locateCollection(app, sought);
    return located && 'message' in located ? { message: located.message, path: [...path, located.key] } : [];
  });
  return { set, problems: [...checkUsers(journey, set), ...misplaced], inFile };
}

/** With each user's name replaced by that user, and each of the set's users as a person. */
export function withUsersOf<T extends Omit<WithData, 'steps'>>(setup: T, { users }: DataSet): T {
  const resolve = (given: GivenUser): GivenUser => (isUserName(given) ? (users[given] ?? given) : given);
  // The first person is the journey's own user.
  const { main: _, ...others } = users;
  const people = Object.entries(setup.people ?? {}).map(([person, given]) => [person, resolve(given)]);
  return {
    ...setup,
    user: setup.user && resolve(setup.user),
    people: { ...others, ...Object.fromEntries(people) },
  };
}
