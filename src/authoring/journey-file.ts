/** Adds a journey to a file, and leaves every byte that is there. */

import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { isSeq, parseAllDocuments } from 'yaml';
import { InvalidInputError } from '../base/errors.js';
import { messageOf, quote } from '../base/text/wording.js';
import { writeWhole } from '../base/write-whole.js';
import { childOf, textOf } from '../base/yaml/expand.js';
import { readYaml } from '../base/yaml/read-yaml.js';
import { describeProblem, type Source } from '../base/yaml/source.js';
import { JOURNEY_FILE } from '../journey/find-files.js';
import type { Journey } from '../journey/schema.js';
import { toYaml } from '../journey/to-yaml.js';

export const textIn = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8') : '');

export function namesIn(path: string): Set<string> {
  const documents = existsSync(path) ? readYaml(path, path).documents : [];
  const journeys = documents.flatMap((source) => (source.kind === 'list' ? source.items : source));
  return new Set(journeys.flatMap((journey) => textOf(childOf(journey, 'name')) ?? []));
}

/** Call it before the person has spent any time. */
export function assertCanAddTo(path: string, name: string): void {
  if (!JOURNEY_FILE.test(path))
    throw new InvalidInputError(`--file ${quote(name)} must end in .yaml, .yml or .json.`);
  let folder = dirname(path);
  while (!existsSync(folder)) folder = dirname(folder);
  try {
    if (!statSync(folder).isDirectory()) throw new Error(`${folder} is not a folder`);
    for (const place of [folder, path].filter(existsSync)) accessSync(place, constants.W_OK);
  } catch (error) {
    throw new InvalidInputError(`--file ${quote(name)} cannot be written (${messageOf(error)}).`);
  }
  if (!existsSync(path)) return;
  const {
    documents,
    problems: [problem],
  } = readYaml(path, name);
  if (problem)
    throw new InvalidInputError(
      `Nothing can be added to this file until it is mended. ${describeProblem(problem)}`,
    );
  const isJourney = (source: Source, keys: string[]): boolean => keys.some((key) => childOf(source, key));
  const holdsJourneys = (source: Source): boolean =>
    source.kind === 'list'
      ? source.items.every((item) => isJourney(item, ['steps', '_ref']))
      : isJourney(source, ['steps']);
  if (!documents.every(holdsJourneys))
    throw new InvalidInputError(`${quote(name)} holds something other than journeys. Give another --file.`);
  if (!Buffer.from(textIn(path)).equals(readFileSync(path)))
    throw new InvalidInputError(`Nothing can be added to ${quote(name)}, since it is not saved as UTF-8.`);
}

function addToJson(text: string, journey: Journey, lineEnd: string): string {
  const [, mark = '', body = ''] = /^(\uFEFF?)(.*?)\s*$/s.exec(text) ?? [];
  const added = JSON.stringify(journey, null, 2);
  const earlier = body.trimStart().startsWith('[') ? body.slice(0, -1).trimEnd() : `[${lineEnd}${body}`;
  const comma = earlier.trim() === '[' ? '' : ',';
  const rest = body === '' ? `${added}\n` : `${comma}\n${added.replace(/^/gm, '  ')}\n]\n`;
  return mark + (body === '' ? '' : earlier) + rest.replaceAll('\n', lineEnd);
}

/** What goes after the text: an item where it ends in a list, and otherwise a document. */
function yamlAfter(text: string, journey: Journey): string {
  const last = parseAllDocuments(text.replace(/^\uFEFF/, '\n')).at(-1);
  const added = toYaml(journey);
  const newLine = /(^\uFEFF?|\n)$/.test(text) ? '' : '\n';
  if (!last) return newLine + added;
  if (!isSeq(last.contents) || last.contents.flow || last.directives.docEnd) return `${newLine}---\n${added}`;
  const indent = /[ ]*$/.exec(text.slice(0, last.contents.range[0]))?.[0] ?? '';
  return `${newLine}\n${indent}- ${added.replace(/\n(?=.)/g, `\n${indent}  `)}`;
}

export function addToFile(path: string, journey: Journey): void {
  const text = textIn(path);
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  writeWhole(
    path,
    /\.json$/i.test(path)
      ? addToJson(text, journey, lineEnd)
      : text + yamlAfter(text, journey).replaceAll('\n', lineEnd),
  );
}
