import { CannotRunError, InvalidInputError } from '../base/errors.js';
import { anything, name, object, record } from '../base/schema/schema.js';
import { suggest } from '../base/text/nearest.js';
import { clip, quote } from '../base/text/wording.js';
import { gapHiding } from '../lowdefy/config/app-index.js';
import { allowsWrites, isReadOnly } from '../lowdefy/config/read-only.js';
import { plainPageId, requestUrl } from '../lowdefy/routes.js';
import { sendRequest } from '../lowdefy/send-request.js';
import type { Project } from '../project/project.js';
import { LOOK_BRIEFS, lookAt, lookKeys, lookRules } from './look.js';
import { sendOrSpill } from './spill.js';
import { defineTool } from './tool.js';

function reasonToRefuse(project: Project, pageId: string, requestId: string): string | undefined {
  const index = project.appIndex();
  const page = index?.pages.get(pageId);
  const request = page?.requests.find(({ id }) => id === requestId);
  if (index && !page && !gapHiding(index, 'page', pageId))
    throw new InvalidInputError(
      `The app has no page ${quote(pageId)}.${suggest(pageId, index.pages.keys(), 'Its pages')}`,
    );
  if (page && !request && !page.gap) {
    throw new InvalidInputError(
      `Page ${quote(pageId)} has no request ${quote(requestId)}.${suggest(
        requestId,
        page.requests.map(({ id }) => id),
        'Its requests',
      )}`,
    );
  }
  if (!index) return project.whyNoIndex();
  if (allowsWrites(index) || (request && isReadOnly(index, request))) return undefined;
  return `Request ${quote(requestId)} (${request?.type ?? 'computed'}) is not known to be read-only. To run such requests, set cli.agentTools.allowWriteRequests: true in lowdefy.yaml.`;
}

export const runRequest = defineTool({
  name: 'lowdefy_run_request',
  description:
    "Run one of a page's requests, and get its response. One that may write is refused, unless the app allows it.",
  route: { method: 'POST', path: '/lowdefy-docs/run-request' },
  effect: 'runs',
  set: 'all',
  schema: object(
    {
      ...lookKeys,
      requestId: name(''),
      payload: record('By default, what the page would send', anything('')),
    },
    ['pageId', 'requestId'],
    lookRules,
  ),
  briefs: LOOK_BRIEFS,
  async run({ requestId, payload, ...input }, call) {
    const project = call.engine.project(input.directory);
    const pageId = plainPageId(input.pageId);
    if (/[/\\#?]|^\.+$/.test(requestId))
      throw new InvalidInputError(`${quote(requestId)} is not a request's id.`);
    const reason = reasonToRefuse(project, pageId, requestId);
    if (reason) return { json: { refused: true, reason } };
    const seen = await lookAt(
      call,
      input,
      (run) =>
        run.read((person) =>
          sendRequest(person, { url: requestUrl(run.app.url, pageId, requestId), requestId, payload }),
        ),
      { onlyAfterPass: true },
    );
    const { status, body, envelope } = seen.value;
    if (status === 0) throw new CannotRunError(`The request got no answer: ${body}`);
    const { note } = seen.about;
    if (status >= 400 || !envelope)
      return {
        json: {
          refused: false,
          success: false,
          status,
          error: clip(String(envelope?.message ?? body), 2000),
          note,
        },
      };
    return {
      json: {
        refused: false,
        success: true,
        status,
        ...(await sendOrSpill(call.newFolder(project), 'response', envelope.response)),
        note,
      },
    };
  },
});
