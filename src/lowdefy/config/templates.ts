import { createRequire } from 'node:module';
import { type Source, toValue } from '../../base/yaml/source.js';
import { isUnknown } from './computed.js';

const TAG = /\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}/gs;
// Characters for private use, which no template holds.
const LINE_MARK = /\uE000(\d+)\uE001/;

/** Renders a `.njk` file, and says which of its lines each line of the text came from. */
export function renderTemplate(
  template: string,
  vars: Source | undefined,
  isVarUnknown: (name: string) => boolean,
): { text: string; lineOf(line: number): number } {
  const names = vars?.kind === 'map' ? [...vars.entries.keys()] : [];
  const tags = template.match(/\{[{%].*?[}%]\}/gs)?.join() ?? '';
  if (isUnknown(vars) || names.some((name) => tags.includes(name) && isVarUnknown(name)))
    throw new Error('its vars are computed.');
  const nunjucks: typeof import('nunjucks') = createRequire(import.meta.url)('nunjucks');
  // With no loader, a template cannot include other files.
  const render = (text: string): string =>
    new nunjucks.Environment([]).renderString(text, (vars && (toValue(vars) as object)) ?? {});
  let last = 1;
  const lines = render(withLineMarks(template))
    .split('\n')
    .map((line) => {
      last = Number(LINE_MARK.exec(line)?.[1] ?? last);
      return last;
    });
  return { text: render(template), lineOf: (line) => lines[line - 1] ?? last };
}

/** Each line's number goes before the first thing that it prints, where it upsets no trimming of white space. */
function withLineMarks(template: string): string {
  const printed = template
    .replace(TAG, (tag) => tag.replace(/./g, ' ').replace(/^ /, /^\{\{(?!-)/.test(tag) ? '{' : ' '))
    .split('\n');
  return template
    .split('\n')
    .map((line, index) => {
      const start = printed[index]?.search(/\S/) ?? -1;
      return start < 0 ? line : `${line.slice(0, start)}\uE000${index + 1}\uE001${line.slice(start)}`;
    })
    .join('\n');
}
