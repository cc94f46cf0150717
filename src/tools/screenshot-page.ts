import { LIMITS } from '../base/limits.js';
import { flag, object, oneOf, whole } from '../base/schema/schema.js';
import type { Person } from '../browser/person.js';
import { saveScreenshots } from '../capture/artifacts.js';
import { sendable, sizeOfPng } from './images.js';
import { lookAt, lookKeys, refuseBesideResume, resume } from './look.js';
import { defineTool, directory } from './tool.js';

const { pageId, user, urlQuery } = lookKeys;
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
      resume,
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
    [],
    {
      rule: (input) =>
        input.resume === undefined
          ? input.pageId === undefined
            ? '"pageId" is needed, unless "resume" is given.'
            : undefined
          : refuseBesideResume(input, ['pageId', 'user', 'urlQuery', 'colorScheme', 'width', 'height']),
    },
  ),
  briefs: { pageId: '', user: '', urlQuery: '', directory: '' },
  async run(
    { pageId, resume, user, urlQuery, directory, fullPage, clip, colorScheme, width = 1280, height = 800 },
    call,
  ) {
    const framing = { fullPage: fullPage || clip !== undefined, clip };
    const take = async (person: Person): Promise<Buffer[]> => {
      const whole = await person.screenshot(framing);
      const size = sizeOfPng(whole.toString('base64', 0, 24));
      if (call.door !== 'mcp' || Math.max(size.width, size.height) <= LIMITS.imageSide) return [whole];
      const top = {
        x: clip?.x ?? 0,
        y: clip?.y ?? 0,
        width: Math.min(size.width, LIMITS.imageSide),
        height: Math.min(size.height, LIMITS.imageSide),
      };
      return [whole, await person.screenshot({ fullPage: true, clip: top })];
    };
    const {
      value,
      app,
      about: { note, warnings },
    } = await lookAt(call, { pageId, resume, user, urlQuery, directory }, (run) => run.read(take), {
      setup: { viewport: { width, height }, colorScheme },
    });
    const pictures = value.map((png) => ({ name: 'page', data: png.toString('base64') }));
    if (call.door === 'http') return { images: pictures.map(({ data }) => data), note };
    const [sent] = sendable(pictures);
    const json = { pageId, app, note, warnings };
    if (sent && sent === pictures[0]) return { json, images: [sent.data] };
    const unsaved: string[] = [];
    const [saved] = await saveScreenshots(
      pictures.slice(0, 1),
      call.newFolder(call.engine.project(directory)),
      unsaved,
    );
    const leftOut = `The picture is too large to send${sent ? ', so only its top follows' : ''}. ${unsaved[0] ?? 'All of it is in the file.'} Ask for a part with "clip".`;
    return { json: { ...json, file: saved?.path, leftOut: [leftOut] }, images: sent && [sent.data] };
  },
});
