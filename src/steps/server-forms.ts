import { quote } from '../base/text/wording.js';

/** Forms of later Lowdefy releases that cannot be run from outside, each with what it would do and what to do here. */
export const SERVER_FORMS: Record<string, string> = {
  generate:
    "makes up documents with Lowdefy's own generator. List them under fixtures, or make them in a task",
  stubs: "replaces the server's connections. Answer the browser's calls with mock",
  pathParams: "is resolved by the server's router. Write the whole path as pageId",
  control: "controls the server's test doubles",
  'as: system':
    'runs an endpoint with no user and no access check, as only a schedule can. Call it as a user who may, or use a task',
  webhook: 'delivers a webhook within the server. Send it from a task',
  hold: 'holds a call within the server. Use a mock with delayMs',
  release: 'releases a call that the server holds. Use a mock with delayMs',
  'expect.sunk': 'reads what the server kept from going out. For mail, use expect.email',
};

export function refuseServerForm(form: string): string | undefined {
  return Object.hasOwn(SERVER_FORMS, form)
    ? `${quote(form)} is refused: it needs the inside of Lowdefy's server, since it ${SERVER_FORMS[form]}.`
    : undefined;
}
