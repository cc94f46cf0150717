import { parse } from 'yaml';
import { InvalidInputError } from '../base/errors.js';
import { object } from '../base/schema/schema.js';
import { assertValid } from '../base/schema/validate.js';
import { firstLine, messageOf, quote } from '../base/text/wording.js';
import { type GivenUser, userOrName } from '../lowdefy/user-schema.js';

/** A user on the command line is written as in a journey. */
export function readUser(text: string): GivenUser {
  let user: unknown;
  try {
    user = parse(text);
  } catch (error) {
    throw new InvalidInputError(`--user ${quote(text)} is not YAML: ${firstLine(messageOf(error))}`);
  }
  assertValid(object({ user: userOrName }), { user });
  return user as GivenUser;
}
