import type { PooledContext } from './pooled-context.js';
import { shiftClock, shiftCookies } from './shifted-clock.js';
import { setUpTargets } from './targets.js';

/** Playwright's own clock would replace the timers that settling watches. All pages of a journey share `realStart`. */
export async function setClock(pooled: PooledContext, now: string, realStart: number): Promise<void> {
  // The page is asked, because a time with no offset is in the journey's time zone.
  const { result } = await pooled.tab.cdp.send('Runtime.evaluate', {
    expression: `Date.parse(${JSON.stringify(now.length === 10 ? `${now}T00:00` : now)})`,
  });
  pooled.residue.mustDiscard = true;
  const shiftMs = result.value - realStart;
  const expression = `(${shiftCookies})(${shiftMs}); (${shiftClock})(${shiftMs});`;
  await Promise.all([
    pooled.context.addInitScript(expression),
    setUpTargets(pooled, (session, type) =>
      type.endsWith('worker') ? session.send('Runtime.evaluate', { expression }) : undefined,
    ),
  ]);
}
