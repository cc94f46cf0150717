/** Calls from a document into a frame of any origin. They carry data only, since a frame's policy may forbid `eval`. */

import { isRecord, toJsonText } from '../base/values/plain.js';
import { BRIDGE } from '../protocol/messages.js';
import { documentIn } from './dom.js';
import { listenToWindow } from './window-listeners.js';

type Message =
  | { kind: 'call'; id: number; text: string }
  | { kind: 'heard'; id: number }
  | { kind: 'answer'; id: number; text: string }
  /** A new document is in the frame. */
  | { kind: 'hello' };

interface Call {
  frame: HTMLIFrameElement;
  isHeard: boolean;
  post(): void;
  end(answer?: string): void;
}

const HEARING_MS = 500;
const WATCH_EVERY_MS = 25;

const calls = new Map<number, Call>();
let lastId = 0;
/** The windows that did not hear a call. They are still asked, and not waited for. */
const silent = new WeakSet<object>();
let answer: (text: string) => Promise<string>;

export const isInFrame = window !== window.top;

/** Another origin's window lets only a few names be read, and none of our pinned keys. */
function post(to: object | null, message: Message): void {
  if (to) Reflect.apply(Reflect.get(to, 'postMessage'), to, [{ [BRIDGE]: toJsonText(message) }, '*']);
}

async function onMessage(event: MessageEvent): Promise<void> {
  const sent = isRecord(event.data) ? event.data[BRIDGE] : undefined;
  if (typeof sent !== 'string') return;
  event.stopImmediatePropagation();
  const message: Message = JSON.parse(sent);
  const { source } = event;
  if (!source) return;
  if (message.kind === 'call') {
    if (!isInFrame || source !== window.parent) return;
    post(source, { kind: 'heard', id: message.id });
    return post(source, { kind: 'answer', id: message.id, text: await answer(message.text) });
  }
  silent.delete(source);
  for (const [id, call] of calls) {
    if (call.frame.contentWindow !== source) continue;
    if (message.kind === 'hello') {
      if (call.isHeard) call.end();
      else call.post();
    } else if (message.id === id) {
      if (message.kind === 'heard') call.isHeard = true;
      else call.end(message.text);
    }
  }
}

// Called again for each call, because `document.open()` drops every listener.
const listen = (): void => listenToWindow('message', onMessage, true);

/** Listens before the app does, and keeps these messages from it. */
export function openChannel(answerCall: typeof answer): void {
  answer = answerCall;
  listen();
  if (!isInFrame) return;
  post(window.parent, { kind: 'hello' });
  const { open } = Document.prototype;
  Document.prototype.open = function (this: Document, ...args: unknown[]) {
    const opened = Reflect.apply(open, this, args);
    listen();
    return opened;
  };
}

export const forbidsScripts = (frame: HTMLIFrameElement): boolean =>
  frame.hasAttribute('sandbox') && !/(^|\s)allow-scripts(\s|$)/i.test(frame.getAttribute('sandbox') ?? '');

export const isSilent = ({ contentWindow }: HTMLIFrameElement): boolean =>
  contentWindow !== null && silent.has(contentWindow);

/**
 * Undefined when the frame does not answer within `limitMs`, or its document goes meanwhile.
 * Unless `isPatient`, a frame that does not even hear the call is given up much sooner.
 */
export function sendToFrame(
  frame: HTMLIFrameElement,
  text: string,
  limitMs: number,
  isPatient: boolean,
): Promise<string | undefined> {
  const [view, shown] = [frame.contentWindow, documentIn(frame)];
  // A frame whose scripts are switched off hears no message, but can be called when it has our origin.
  const bridge = view && shown && Reflect.get(view, BRIDGE);
  if (!view || (!bridge && forbidsScripts(frame))) return Promise.resolve(undefined);
  const id = ++lastId;
  const sentAt = performance.now();
  return new Promise((resolve) => {
    const call: Call = {
      frame,
      isHeard: Boolean(bridge),
      post: () => post(view, { kind: 'call', id, text }),
      end(answered) {
        clearInterval(watch);
        calls.delete(id);
        resolve(answered);
      },
    };
    const watch = setInterval(() => {
      const waitedMs = performance.now() - sentAt;
      const isGone = frame.contentWindow !== view || (bridge && documentIn(frame) !== shown);
      const isUnanswered = waitedMs > (call.isHeard || isPatient ? limitMs : HEARING_MS);
      if (isUnanswered) silent.add(view);
      if (isGone || isUnanswered) call.end();
    }, WATCH_EVERY_MS);
    if (bridge) return void bridge.answerParent(text).then(call.end);
    listen();
    calls.set(id, call);
    call.post();
    if (silent.has(view) && !isPatient) call.end();
  });
}
