/** The browser's own functions, taken before we or the app replace them. */
export const native = {
  setTimeout: window.setTimeout.bind(window),
  clearTimeout: window.clearTimeout.bind(window),
  requestAnimationFrame: window.requestAnimationFrame.bind(window),
  cancelAnimationFrame: window.cancelAnimationFrame.bind(window),
  now: performance.now.bind(performance),
  postMessage: MessagePort.prototype.postMessage,
  stringify: JSON.stringify,
};

const turns: (() => void)[] = [];
const channel = new MessageChannel();
channel.port1.onmessage = () => turns.shift()?.();

/** Lets the tasks that are already queued run, such as a render that React has scheduled. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    turns.push(resolve);
    native.postMessage.call(channel.port2, null);
  });
}

// A window that is minimised draws no frames.
const LONGEST_FRAME_MS = 100;

/** Resolves after the next frame, with its scroll, resize and animation events, has been produced. */
export async function nextFrame(): Promise<void> {
  await new Promise<void>((resolve) => {
    const finish = (): void => {
      native.cancelAnimationFrame(frame);
      native.clearTimeout(timer);
      resolve();
    };
    const frame = native.requestAnimationFrame(finish);
    const timer = native.setTimeout(() => document.hidden && finish(), LONGEST_FRAME_MS);
  });
  await nextTurn();
}
