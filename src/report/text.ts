import picocolors from 'picocolors';
import { stringify } from 'yaml';
import { clip } from '../text/wording.js';

/** Text from a journey or a page must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, (character) =>
    character === '\t' ? ' ' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function oneLine(text: string): string {
  return printable(text).replaceAll('\n', ' ');
}

/** A step as its author could have written it, on one line. */
export function describeStep(step: unknown): string {
  const options = {
    collectionStyle: 'flow',
    lineWidth: 0,
    blockQuote: false,
    doubleQuotedAsJSON: true,
    aliasDuplicateObjects: false,
  } as const;
  return clip(
    stringify(step, options)
      .trim()
      .replace(/\s*\n\s*/g, ' '),
    400,
  );
}

export function describeDuration(ms: number): string {
  return `${Math.round(ms)}ms`;
}

export type Paint = (style: 'green' | 'red' | 'yellow' | 'dim' | 'bold', text: string) => string;

export function painter(stream: NodeJS.WriteStream): Paint {
  const coloured = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  const colours = picocolors.createColors(Boolean(coloured));
  return (style, text) => colours[style](text);
}
