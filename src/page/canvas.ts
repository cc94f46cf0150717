/** A canvas cannot be read. What was written on it only tells whether it could hold a text at all. */

import { containsInAnyCase } from '../base/text/matching.js';
import { isElement } from './dom.js';
import { prototypeOf, wrapMethods } from './wrap-methods.js';

const MOST_TEXTS = 5000;

interface Writing {
  texts: Set<string>;
  /** Some charts write letter by letter. */
  letters: string;
}

const writings = new WeakMap<object, Writing>();
/** A canvas that is not in the page may be copied onto any that is. */
const offPage: Writing = { texts: new Set(), letters: '' };
/** Drawn on by WebGL or by a worker. */
const unwatched = new WeakSet<Element>();

function writingOn(canvas: object): Writing {
  if (!isElement(canvas) || !canvas.isConnected) return offPage;
  if (!writings.has(canvas)) writings.set(canvas, { texts: new Set(), letters: '' });
  return writings.get(canvas) as Writing;
}

export function watchCanvases(): void {
  const ways = 'getContext transferControlToOffscreen';
  wrapMethods<Element>(prototypeOf('HTMLCanvasElement'), ways, (canvas, call, _, [kind]) => {
    if (kind !== '2d') unwatched.add(canvas);
    return call();
  });
  for (const context of ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D']) {
    wrapMethods<{ canvas: object }>(
      prototypeOf(context),
      'fillText strokeText',
      ({ canvas }, call, _, [given]) => {
        const [writing, text] = [writingOn(canvas), String(given)];
        if (writing.texts.size < MOST_TEXTS) writing.texts.add(text);
        if (text.length === 1) writing.letters = (writing.letters + text).slice(-MOST_TEXTS);
        return call();
      },
    );
  }
}

export const hasWriting = (canvas: Element): boolean => writingOn(canvas).texts.size > 0;

/** Whether a text that passes `test`, or these `words` in pieces, were ever written on it. Undefined when that is not known. */
export function wasWrittenOn(
  canvas: Element,
  test: (text: string) => boolean,
  words?: string,
): boolean | undefined {
  const all = [writingOn(canvas), offPage];
  const holds = ({ texts, letters }: Writing): boolean =>
    [...texts].some(test) ||
    (words !== undefined &&
      [letters, words.includes(' ') ? [...texts].join(' ') : ''].some((run) =>
        containsInAnyCase(run, words),
      ));
  if (all.some(holds)) return true;
  return unwatched.has(canvas) || all.some(({ texts }) => texts.size >= MOST_TEXTS) ? undefined : false;
}
