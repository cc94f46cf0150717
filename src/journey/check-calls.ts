import type { Problem } from '../base/schema/problem.js';
import { readPath } from '../base/values/path.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import { findCall } from '../lowdefy/config/defined-calls.js';
import { plainPageId } from '../lowdefy/routes.js';
import { mentionsOf } from './mentions.js';
import type { Journey } from './schema.js';
import { asWritten } from './unique.js';

/** A problem for each request that a step names together with a page that does not have it. */
export function checkCalls(index: AppIndex, journey: Journey): Problem[] {
  return mentionsOf('request', journey.steps).flatMap(({ name, path }) => {
    const pageId = readPath(journey, [...path.slice(0, -1), 'pageId'].join('.'));
    if (typeof pageId !== 'string' || !index.pages.has(plainPageId(pageId)) || asWritten(name) !== name)
      return [];
    const found = findCall(index, { request: name, pageId });
    return typeof found === 'string' ? { message: `The app ${found}`, path } : [];
  });
}
