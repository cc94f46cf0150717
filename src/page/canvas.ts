/** A canvas cannot be read. What was written on it only tells whether it could hold a text at all. */
import { prototypeOf, wrapMethods } from './wrap-methods.js';

const MOST_TEXTS = 5000;

const written = new Set<string>();
/** Some charts write letter by letter. */
let letters = '';
/** Drawn on by WebGL or by a worker. */
const unknownCanvases = new WeakSet<Element>();

export function watchCanvases(): void {
  wrapMethods<Element>(prototypeOf('HTMLCanvasElement'), 'getContext', (canvas, call, _, [kind]) => {
    if (kind !== '2d') unknownCanvases.add(canvas);
    return call();
  });
  wrapMethods<Element>(prototypeOf('HTMLCanvasElement'), 'transferControlToOffscreen', (canvas, call) => {
    unknownCanvases.add(canvas);
    return call();
  });
  for (const context of ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D']) {
    wrapMethods(prototypeOf(context), 'fillText strokeText', (_, call, __, [text]) => {
      if (written.size < MOST_TEXTS) written.add(String(text));
      if (String(text).length === 1) letters = (letters + text).slice(-MOST_TEXTS);
      return call();
    });
  }
}

/** False only when no text that passes `test` has been written on any canvas of this document. */
export function mayBeWrittenOn(canvas: Element, test: (text: string) => boolean): boolean {
  const texts = [...written];
  return (
    unknownCanvases.has(canvas) ||
    texts.length >= MOST_TEXTS ||
    [...texts, texts.join(' '), letters].some(test)
  );
}
