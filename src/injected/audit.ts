import type { AxeResults } from 'axe-core';
import { shownFrames } from '../page/frames.js';
import { Miss } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import type { Target } from '../protocol/target.js';
import { enclosingBlockId } from '../targets/block-ids.js';
import { findVisible } from '../targets/find.js';
import { whereIs } from '../targets/frame-search.js';

export interface Violation {
  id: string;
  help: string;
  /** A block's id, or else a selector. */
  places: string[];
}

/** The serious and critical violations. The runner has loaded axe-core into the page by now. */
export async function audit(target: Target | null, operation: Operation): Promise<Violation[]> {
  if (target && shownFrames().length > 0 && (await whereIs(target, 'sight', operation)).chosen)
    throw new Miss(() => "it is inside a frame, which is not audited. Open the frame's own page to audit it");
  const roots = target ? await operation.until(() => findVisible(target, operation)) : document;
  const options = { resultTypes: ['violations'], iframes: false, elementRef: true, preload: false };
  const results: AxeResults = await Reflect.get(window, 'axe').run(roots, options);
  return results.violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, help, nodes }) => ({
      id,
      help,
      places: nodes.map(({ element, target }) => (element && enclosingBlockId(element)) ?? String(target)),
    }));
}
