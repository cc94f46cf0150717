import { object } from '../base/schema/schema.js';
import { fitting } from '../base/values/shrink.js';
import { LOOK_BRIEFS, lookAt, lookKeys, lookRules, resume } from './look.js';
import { defineTool } from './tool.js';

const BUDGET = 12_000;

export const pageOutline = defineTool({
  name: 'lowdefy_page_outline',
  description:
    'What is on a page, before you write a journey: blocks and controls, each with its state and a target; grids; the open dialog; request ids.',
  route: { method: 'GET', path: '/lowdefy-docs/outline/{pageId}' },
  effect: 'runs',
  schema: object({ ...lookKeys, resume }, [], lookRules),
  briefs: LOOK_BRIEFS,
  async run(input, call) {
    const { value, about } = await lookAt(call, input, (run) => run.look());
    const { blocksLeftOut = 0, ...outline } = value;
    const blocks = fitting(outline.blocks, BUDGET);
    const more = blocksLeftOut + outline.blocks.length - blocks.length;
    const leftOut = more > 0 ? [`blocks: the last ${more}. lowdefy_app_map names them all`] : undefined;
    return {
      json: {
        ...outline,
        blocks,
        leftOut,
        ...about,
        url: outline.pageId === undefined ? about.url : undefined,
      },
    };
  },
});
