import { CannotRunError } from '../errors.js';
import { journeyKeys } from '../journey/schema.js';
import { flag, object, oneOf, whole } from '../steps/schema.js';
import { PAGE_BRIEFS } from './run-journey.js';
import { defineTool, directory } from './tool.js';

const { pageId, user, urlQuery } = journeyKeys;
const pixels = (description: string, least = 1) => whole(description, least, 16384);

export const screenshotPage = defineTool({
  name: 'lowdefy_screenshot_page',
  description:
    'A PNG of a page, once it has settled. For a picture after some steps, use lowdefy_run_journey.',
  route: {
    method: 'GET',
    path: '/lowdefy-docs/screenshot/{pageId}',
    renames: { viewportWidth: 'width', viewportHeight: 'height' },
  },
  effect: 'reads',
  schema: object(
    {
      pageId,
      user,
      urlQuery,
      fullPage: flag(''),
      clip: object(
        { x: pixels('', 0), y: pixels('', 0), width: pixels(''), height: pixels('') },
        ['x', 'y', 'width', 'height'],
        {
          description: '{x, y, width, height} of the page',
        },
      ),
      colorScheme: oneOf('', ['light', 'dark']),
      width: whole('Viewport; 1280', 1, 4096),
      height: whole('Viewport; 800', 1, 4096),
      directory,
    },
    ['pageId'],
  ),
  briefs: PAGE_BRIEFS,
  async run(
    { pageId, user, urlQuery, directory, fullPage, clip, colorScheme, width = 1280, height = 800 },
    call,
  ) {
    let png: Buffer | undefined;
    const project = call.engine.project(directory);
    const { app, note, warnings, failure } = await project.run(
      {
        pageId,
        user,
        urlQuery,
        steps: [],
        state: false,
        strict: false,
        viewport: { width, height },
        colorScheme,
      },
      {
        signal: call.signal,
        // Looking must not reset the app's data.
        settings: { ...project.settings(), beforeEach: undefined },

        async inspect(person) {
          png = await person.screenshot({ fullPage: fullPage || clip !== undefined, clip });
        },
      },
    );
    if (!png) throw new CannotRunError(failure?.message ?? 'The page gave no picture.');
    return {
      json: call.door === 'mcp' ? { pageId, app, note, warnings } : undefined,
      images: [png.toString('base64')],
      note,
    };
  },
});
