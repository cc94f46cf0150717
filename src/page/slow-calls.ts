/** The browser's own work for the app, which ends in a promise, an event or a callback. */

import { BACKGROUND, carry, currentCause, enter } from './causes.js';
import { beginWork, type NewWork } from './work.js';
import { asWork, onConstruct, prototypeOf, wrapMethods } from './wrap-methods.js';

/** By class, the methods that return a promise. `*` is all of them. */
const PROMISING = {
  SubtleCrypto: '*',
  Blob: 'text arrayBuffer bytes',
  Clipboard: 'read readText write writeText',
  Cache: '*',
  CacheStorage: '*',
  CookieStore: 'get getAll set delete',
  FontFace: 'load',

  OffscreenCanvas: 'convertToBlob',
  BaseAudioContext: 'decodeAudioData',
  StorageManager: 'estimate getDirectory',
  FileSystemDirectoryHandle: 'getFileHandle getDirectoryHandle removeEntry',
  FileSystemFileHandle: 'getFile createWritable',
  Scheduler: 'yield',
};
/** The browser may put off a callback for good, and a worker need not answer. */
const ANSWER_MS = 1000;
// Calls that each lead to the next, this often and for this long, are a loop.
const FEWEST_OF_A_LOOP = 4;
const LONGEST_CHAIN_MS = 2000;

function callWork(label: string, limitMs?: number): NewWork {
  const parent = currentCause();
  const { count = 0, since = performance.now() } = parent.calls ?? {};
  const loops =
    parent === BACKGROUND || (count >= FEWEST_OF_A_LOOP && performance.now() - since > LONGEST_CHAIN_MS);
  return {
    kind: 'call',
    label,
    limitMs,
    cause: loops ? BACKGROUND : { ...parent, calls: { count: count + 1, since } },
  };
}

function untilEvent(source: EventTarget, types: string[], work: NewWork): void {
  const end = beginWork(work);
  const listening = new AbortController();
  const onEvent = (): void => {
    listening.abort();
    end();
  };
  carry(source, work.cause);
  for (const type of types) source.addEventListener(type, onEvent, { signal: listening.signal });
}

function watchPromises(): void {
  const watch = (holder: object | undefined, names: string, limitMs?: number): void =>
    wrapMethods(holder, names, (_, call, name) =>
      asWork(call() as Promise<unknown>, callWork(`the browser's ${name}()`, limitMs)),
    );
  for (const [className, names] of Object.entries(PROMISING)) watch(prototypeOf(className), names);
  // A lazy image that is off screen is never decoded.
  watch(prototypeOf('HTMLImageElement'), 'decode', ANSWER_MS);
  watch(window, 'createImageBitmap');
  watch(WebAssembly, 'compile instantiate compileStreaming instantiateStreaming');
}

function watchCallbacks(): void {
  const watch = (holder: object | undefined, names: string): void =>
    wrapMethods(holder, names, (_, call, name, [callback, ...rest]) => {
      if (typeof callback !== 'function') return call();
      const work = callWork(`the browser's ${name}()`, ANSWER_MS);
      const end = beginWork({ ...work, onlyForNegative: name === 'requestIdleCallback' });
      const watched = (...given: unknown[]): unknown => {
        enter(work.cause);
        end();
        return callback(...given);
      };
      return call([watched, ...rest]);
    });
  watch(prototypeOf('HTMLCanvasElement'), 'toBlob');
  watch(prototypeOf('Scheduler'), 'postTask');
  watch(prototypeOf('Document'), 'startViewTransition');
  watch(window, 'requestIdleCallback');
}

function watchEvents(): void {
  wrapMethods<FileReader>(
    prototypeOf('FileReader'),
    'readAsText readAsDataURL readAsArrayBuffer readAsBinaryString',
    (reader, call) => {
      call();
      untilEvent(reader, ['load', 'error', 'abort'], callWork('a file that is being read'));
    },
  );
  const watchDatabase = (className: string, names: string, endings: string[]): void =>
    wrapMethods(prototypeOf(className), names, (_, call) => {
      const pending = call() as EventTarget;
      untilEvent(pending, endings, callWork('IndexedDB'));
      return pending;
    });
  watchDatabase('IDBFactory', 'open deleteDatabase', ['success', 'error', 'blocked']);
  watchDatabase('IDBDatabase', 'transaction', ['complete', 'abort']);
}

/** More may follow the first answer, as when a worker reports its progress. Only a negative check waits for that. */
export function awaitAnswer(
  source: EventTarget,
  label: string,
  { isExpected }: { isExpected: boolean },
): void {
  const work = { ...callWork(label, ANSWER_MS), isOfChannel: true };
  // A page that says hello as it opens is not waiting for anything.
  const isSure = isExpected && work.cause.action > 0;
  untilEvent(source, ['message', 'error'], { ...work, onlyForNegative: !isSure });
  beginWork({ ...work, onlyForNegative: true });
}

function watchMessaging(): void {
  const watch = (className: string, name: string, label: string, isExpected: boolean): void =>
    wrapMethods<EventTarget>(prototypeOf(className), name, (source, call) => {
      call();
      awaitAnswer(source, label, { isExpected });
    });
  watch('Worker', 'postMessage', "a worker's answer", true);
  watch('ServiceWorker', 'postMessage', "a service worker's answer", false);
  watch('WebSocket', 'send', "a WebSocket's answer", false);
  // A worker may start on its task as soon as it is made.
  onConstruct('Worker SharedWorker', (worker: Worker | SharedWorker) => {
    if ('port' in worker) workerPorts.add(worker.port);
    if (currentCause().action > 0) awaitAnswer(worker, "a worker's answer", { isExpected: false });
  });
}

export const workerPorts = new WeakSet<MessagePort>();

export function watchSlowCalls(): void {
  watchPromises();
  watchCallbacks();
  watchEvents();
  watchMessaging();
}
