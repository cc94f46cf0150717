/** Reaches every tab, frame and worker of a context, and each new one before it runs. */
import type { PooledContext } from './pooled-context.js';
import { openConnection, type TargetSession } from './target-session.js';

/**
 * `type` is Chromium's: `page`, `iframe`, `worker`, `shared_worker` or `service_worker`. A new target may
 * answer nothing until it is let go, so this must send all that it has to before it awaits anything.
 */
export type SetUp = (session: TargetSession, type: string) => Promise<unknown> | undefined;

/** Lasts until the context is wiped or closed. */
export async function setUpTargets(pooled: PooledContext, setUp: SetUp): Promise<void> {
  const carrier = await pooled.browser.newBrowserCDPSession();
  const onClose = (): Promise<void> => carrier.detach().catch(() => {});
  pooled.context.once('close', onClose);
  pooled.undos.push(() => {
    pooled.context.off('close', onClose);
    return carrier.detach();
  });
  const sessionFor = await openConnection(carrier);

  /** Resolves when those that exist now are set up. */
  async function enterChildren(parent: TargetSession, types: string[]): Promise<void> {
    const entered: Promise<unknown>[] = [];
    parent.on('Target.attachedToTarget', ({ sessionId, targetInfo: { type, browserContextId } }) => {
      const session = sessionFor(sessionId);
      const letGo = (): Promise<unknown> => session.send('Runtime.runIfWaitingForDebugger');
      if (browserContextId === pooled.id) {
        const sent = [setUp(session, type), enterChildren(session, ['iframe', 'worker']), letGo()];
        const done = Promise.allSettled(sent);
        if (type === 'page' || type === 'iframe') entered.push(done);
      } else
        void Promise.allSettled([letGo()])
          .then(() => parent.send('Target.detachFromTarget', { sessionId }))
          .catch(() => {});
    });
    await parent.send('Target.setAutoAttach', {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      filter: types.map((type) => ({ type })),
    });
    await Promise.all(entered);
  }

  await enterChildren(sessionFor(), ['page', 'shared_worker', 'service_worker']);
}
