import { quote } from '../base/text/wording.js';

/** Forms of later Lowdefy releases that cannot be run from outside, each with what it would do and what to do here. */
export const SERVER_FORMS: Record<string, string> = {
  stubs: "replaces the server's connections. Answer the browser's calls with mock",
  pathParams: "is resolved by the server's router. Write the whole path as pageId",
  control: "controls the server's test doubles",
  call: 'calls an endpoint within the server',
  request: 'runs a request within the server. Click what calls it, and use wait.request',
  webhook: 'delivers a webhook within the server',
  hold: 'holds a call within the server. Use a mock with delayMs',
  release: 'releases a call that the server holds. Use a mock with delayMs',
  'expect.status': 'reads the status of a call within the server. Use expect.error',
  'expect.sunk': 'reads what the server kept from going out. For mail, use expect.email',
};

export function refuseServerForm(form: string): string | undefined {
  return Object.hasOwn(SERVER_FORMS, form)
    ? `${quote(form)} is refused: it needs the inside of Lowdefy's server, since it ${SERVER_FORMS[form]}.`
    : undefined;
}
