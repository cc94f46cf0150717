import type { Path } from '../base/schema/problem.js';
import { type GivenUser, signInFileOf } from '../lowdefy/user-schema.js';
import type { WithData } from './check-data.js';

/** Each `_signIn` of a journey, with its place. */
export function signInFilesOf({ user, people = {}, steps }: WithData): { file: string; path: Path }[] {
  const users: [GivenUser | undefined, Path][] = [
    [user, ['user']],
    ...Object.entries(people).map(([name, given]): [GivenUser, Path] => [given, ['people', name]]),
    ...steps.flatMap((step, index): [GivenUser | undefined, Path][] => {
      if ('request' in step) return [[step.request.as, ['steps', index, 'request', 'as']]];
      return 'call' in step ? [[step.call.as, ['steps', index, 'call', 'as']]] : [];
    }),
  ];
  return users.flatMap(([given, path]) => {
    const file = signInFileOf(given);
    return file === undefined ? [] : { file, path };
  });
}
