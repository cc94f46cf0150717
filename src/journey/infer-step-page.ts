/** Which page each step of a journey is on, where the config leaves no doubt. */

import { rememberedIn } from '../base/values/remembered.js';
import type { AppIndex, Page } from '../lowdefy/config/app-index.js';
import { opensWithoutRedirect, staysWhenUsed } from '../lowdefy/config/behaviour.js';
import { findBlock } from '../lowdefy/config/find.js';
import { plainPageId } from '../lowdefy/routes.js';
import { STEPS, type Step } from '../steps/index.js';
import { dispatch } from '../steps/step.js';
import type { Journey } from './schema.js';

function stays(step: Step, page: Page): boolean {
  if ('as' in step || 'email' in step) return false;
  const [definition, input] = dispatch(STEPS, step);
  if (!definition.isAction) return true;
  const blockId =
    'click' in step && typeof input === 'string' ? input : (input as { blockId?: string }).blockId;
  const block = findBlock(page, blockId ?? '');
  // A step on a block that is not there goes nowhere.
  if (!block) return blockId !== undefined;
  return staysWhenUsed(block);
}

export function inferStepPages(
  { pages }: AppIndex,
  { pageId = '', steps, user, people }: Journey,
): (Page | undefined)[] {
  const opened = (id: string, isFirst: boolean): Page | undefined => {
    const page = pages.get(plainPageId(id));
    // Later on, the person may have signed in or out.
    return page && opensWithoutRedirect(page, isFirst ? (people?.main ?? user) : 'none') ? page : undefined;
  };
  let page = opened(pageId, true);
  return steps.map((step) => {
    const before = page;
    if (dispatch(STEPS, step)[0].isAction && rememberedIn(step).length > 0) page = undefined;
    else if ('goto' in step)
      page = opened(typeof step.goto === 'string' ? step.goto : step.goto.pageId, false);
    else if (page && !stays(step, page)) page = undefined;
    return before;
  });
}
