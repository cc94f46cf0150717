import { randomUUID } from 'node:crypto';
import type { ConsoleMessage } from 'playwright-core';
import type { MutatorNews } from '../protocol/mutation.js';
import { pageScript } from './page-script.js';
import type { PooledContext } from './pooled-context.js';

/** Lasts until the context is wiped. It speaks through the console, which is heard even from a page that is left at once. */
export async function installMutator(
  { context, undos }: PooledContext,
  keys: string[],
  hear: (news: MutatorNews) => void,
): Promise<void> {
  const tag = randomUUID();
  const listen = (message: ConsoleMessage): void => {
    const text = message.text();
    if (text.startsWith(tag)) hear(JSON.parse(text.slice(tag.length)));
  };
  context.on('console', listen);
  const script = await context.addInitScript(pageScript({ tag, keys }, 'mutator-script.js'));
  undos.push(() => {
    context.off('console', listen);
    return script.dispose();
  });
}
