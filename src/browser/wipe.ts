import { BRIDGE } from '../protocol/messages.js';
import { showBlank } from './blank-page.js';
import { CLEAR_NOW, CLEAR_ON_LEAVING, CLEARED_COOKIE } from './page-residue.js';
import type { PooledContext } from './pooled-context.js';

const LONGEST_WIPE_MS = 3000;

async function wipeTab({ tab, residue, context, undos }: PooledContext): Promise<boolean> {
  const { cdp } = tab;
  const run = async (expression: string): Promise<boolean> =>
    !(await cdp.send('Runtime.evaluate', { expression })).exceptionDetails;
  const origins = [...residue.origins];
  // A tab's session storage can only be reached from a page of its origin. The one that is shown saves a load.
  const isShown = origins.length === 1 && origins[0] === new URL(tab.page.url()).origin;
  if (!(await run(`${BRIDGE}.retire(); ${isShown ? CLEAR_ON_LEAVING : ''}`)) || residue.awaitsAnswer)
    return false;
  for (const origin of isShown ? [] : origins)
    if (!(await showBlank(tab, origin)) || !(await run(CLEAR_NOW))) return false;
  // Where a new tab starts. It keeps the process, and the app sees no earlier page of its own origin.
  await tab.page.goto('about:blank', { waitUntil: 'commit' });
  // The page tells of its commit before the browser knows. An answer from it comes after both.
  const [isNameless, cookies] = await Promise.all([run('name = ""'), context.cookies()]);
  if (!isNameless || (isShown && !cookies.some(({ name }) => name === CLEARED_COOKIE))) return false;
  await Promise.all([
    ...undos.splice(0).map((undo) => undo()),
    ...origins.map((origin) => cdp.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' })),
    cdp.send('Page.resetNavigationHistory'),
    // A pointer that stayed where it was would hover over the next journey's page.
    tab.page.mouse.move(-1, -1),
    context.clearCookies(),
    context.clearPermissions(),
    residue.mustClearCache && cdp.send('Network.clearBrowserCache'),
  ]);
  return !residue.mustDiscard && !residue.awaitsAnswer;
}

/**
 * Makes a used context as good as new, but for its process and compiled code, which halve the time that
 * a page takes to open. Returns false when it cannot be sure of that, and the context must be closed.
 */
export async function wipe(pooled: PooledContext): Promise<boolean> {
  const { tab, residue } = pooled;
  tab.slackMs = 0;
  if (residue.mustDiscard || residue.origins.size === 0 || tab.lost || tab.navigatingTo) return false;
  const clean = await tab.within(LONGEST_WIPE_MS, () => wipeTab(pooled)).catch(() => false);
  residue.forget();
  pooled.loading.clear();
  pooled.news.forget();
  return clean;
}
