import picocolors from 'picocolors';

/** Text from a journey or a page must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, (character) =>
    character === '\t' ? ' ' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function oneLine(text: string): string {
  return printable(text).replaceAll('\n', ' ');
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
