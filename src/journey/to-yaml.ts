import { Document, isMap, isSeq, stringify } from 'yaml';
import type { Step } from '../steps/index.js';
import type { Journey } from './schema.js';

/** As people write them: a step to a line. `comment` goes above it. */
export function toYaml({ name, steps, ...rest }: Journey, comment?: string): string {
  const document = new Document({ name, ...rest, steps }, { aliasDuplicateObjects: false });
  const inline = (node: unknown): void => {
    if (isMap(node) || isSeq(node)) node.flow = true;
  };
  for (const key of Object.keys(rest)) if (!Array.isArray(Reflect.get(rest, key))) inline(document.get(key));
  for (const [index, step] of steps.entries()) inline(document.getIn(['steps', index, Object.keys(step)[0]]));
  if (comment) document.commentBefore = ` ${comment.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')}`;
  return document.toString({ lineWidth: 0 });
}

/** One step, as it stands in a list of steps. */
export function toLine(step: Step): string {
  const [[key, value]] = Object.entries(step) as [[string, unknown]];
  // Alone, a text of several lines would be written as a block.
  const options = {
    collectionStyle: 'flow',
    blockQuote: false,
    doubleQuotedMinMultiLineLength: Infinity,
    lineWidth: 0,
    aliasDuplicateObjects: false,
  } as const;
  const written = stringify(value, options).trim();
  return `${key}: ${written.includes('\n') ? JSON.stringify(value) : written}`;
}
