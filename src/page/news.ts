/** What could still change the page, whichever action began it. Settling asks less: only what the last action set off. */

import { allAnimations, childrenOf, queryAll } from './dom.js';
import { framework } from './framework.js';
import { refsOfOwner } from './react.js';
import { hasTrait, selectorFor } from './traits.js';
import { onConstruct, prototypeOf, wrapMethods } from './wrap-methods.js';

/** By class, the calls after which the browser may tell the page something at any time. */
const OPEN_ENDED = {
  ServiceWorkerContainer: 'register',
  RTCPeerConnection: 'setLocalDescription setRemoteDescription createOffer',
  Geolocation: 'getCurrentPosition watchPosition',
  LockManager: 'request',
  MediaDevices: 'getUserMedia getDisplayMedia enumerateDevices',
  CredentialsContainer: 'get create',
  HTMLMediaElement: 'play load',
  AudioScheduledSourceNode: 'start',
  AudioBufferSourceNode: 'start',
  OfflineAudioContext: 'startRendering',
  MediaRecorder: 'start',
  SpeechSynthesis: 'speak',
  Worklet: 'addModule',
  FileSystemWritableFileStream: 'write',
};
const OPEN_ENDED_CLASSES =
  'Worker SharedWorker WebTransport WebSocketStream Audio CompressionStream DecompressionStream ImageDecoder VideoDecoder VideoEncoder';
// A broadcast goes by way of the browser's main process, also to a channel of the same page.
const BROADCAST_MS = 1000;

let isOpenEnded = false;
let broadcastAt = Number.NEGATIVE_INFINITY;
const connections = new Set<WebSocket | EventSource>();
/** The page does not list those whose element is outside it. */
const scripted = new Set<Animation>();
/** When each timer or interval fires next, and the delay that it was given. `skip` runs a long timer at once. */
export const timersDue = new Map<unknown, { dueAt: number; delayMs: number; skip?: () => void }>();
const SCROLLBAR_FADE_MS = 3000;

export function noteTimer(id: unknown, delay: unknown, skip?: () => void): void {
  // The browser takes a delay as a 32-bit integer, so a huge one may fire at once.
  const delayMs = Number(delay) | 0;
  timersDue.set(id, { dueAt: performance.now() + delayMs, delayMs, skip });
}

/** Infinity when there is none. */
export const nextLongTimerAt = (): number =>
  [...timersDue.values()].reduce(
    (first, { dueAt, skip }) => (skip ? Math.min(first, dueAt) : first),
    Infinity,
  );

/** All of them move, so that they keep their order, also among the timers that they set. */
export function bringTimersForward(byMs: number): void {
  for (const [id, timer] of timersDue) {
    timer.dueAt -= byMs;
    if (timer.skip) setTimeout(() => timersDue.has(id) && timer.skip?.(), timer.dueAt - performance.now());
  }
}

export function watchNews(): void {
  const markOpenEnded = (): void => {
    isOpenEnded = true;
  };
  const before = (holder: object | undefined, names: string, note: (args: unknown[]) => void): void =>
    wrapMethods(holder, names, (_, call, __, args) => {
      note(args);
      return call();
    });
  for (const [className, names] of Object.entries(OPEN_ENDED))
    before(prototypeOf(className), names, markOpenEnded);
  before(Reflect.get(window, 'Atomics'), 'waitAsync', markOpenEnded);
  onConstruct(OPEN_ENDED_CLASSES, markOpenEnded);
  onConstruct('WebSocket EventSource', (connection: WebSocket | EventSource) => {
    forgetClosed();
    connections.add(connection);
  });
  const noteAnimation = (animation: Animation): Animation => {
    for (const each of scripted) if (each.playState !== 'running') scripted.delete(each);
    scripted.add(animation);
    return animation;
  };
  wrapMethods(prototypeOf('Element'), 'animate', (_, call) => noteAnimation(call() as Animation));
  wrapMethods<Animation>(prototypeOf('Animation'), 'play reverse', (animation, call) => {
    noteAnimation(animation);
    return call();
  });
  before(prototypeOf('BroadcastChannel'), 'postMessage', () => {
    broadcastAt = performance.now();
  });
  before(Reflect.get(window, 'AbortSignal'), 'timeout', ([delay]) => {
    const key = {};
    noteTimer(key, delay);
    setTimeout(() => timersDue.delete(key), Number(delay));
  });
}

function forgetClosed(): void {
  for (const each of connections) if (each.readyState === each.CLOSED) connections.delete(each);
}

function isLoadingOrPlaying(): boolean {
  const isBusy = (media: HTMLMediaElement): boolean =>
    !media.paused || media.seeking || media.networkState === media.NETWORK_LOADING;
  return (
    document.readyState !== 'complete' ||
    document.fonts.status === 'loading' ||
    queryAll<HTMLImageElement>('img:not([loading=lazy])').some((image) => !image.complete) ||
    queryAll<HTMLMediaElement>('audio, video').some(isBusy)
  );
}

function hasTimerBy(deadline: number, skipsTimers: boolean): boolean {
  const due = [...timersDue].filter(([, { dueAt, skip }]) => dueAt <= deadline && !(skipsTimers && skip));
  if (due.some(([, { delayMs }]) => delayMs !== SCROLLBAR_FADE_MS)) return true;
  const ofScrollbars = due.length > 0 ? queryAll(selectorFor('fadingScrollbar')).flatMap(refsOfOwner) : [];
  return due.some(([id]) => !ofScrollbars.includes(id));
}

function bringsNoNews({ effect }: Animation): boolean {
  const { target, pseudoElement } = effect as KeyframeEffect;
  if (target === null) return false;
  if (effect?.getTiming().iterations === Infinity && hasTrait(target, 'buttonSpinner')) return true;
  return hasTrait(target, 'ripple') && (pseudoElement !== null || childrenOf(target).length === 0);
}

const isAnimating = (): boolean =>
  [...allAnimations(), ...scripted].some(
    (animation) => animation.playState === 'running' && !bringsNoNews(animation),
  ) || queryAll('marquee, animate, animateMotion, animateTransform, set').length > 0;

/** Beside requests and the browser's slow calls, which work.ts counts. The cheapest questions come first. */
export function mayGetNewsBy(deadline: number, skipsTimers: boolean): boolean {
  forgetClosed();
  return (
    isOpenEnded ||
    hasTimerBy(deadline, skipsTimers) ||
    [...connections].some(({ url }) => !framework.onlyTellsOfEdits(url)) ||
    performance.now() - broadcastAt < BROADCAST_MS ||
    framework.signals().length > 0 ||
    isLoadingOrPlaying() ||
    isAnimating()
  );
}
