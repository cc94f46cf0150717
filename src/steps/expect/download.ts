import { readFile } from 'node:fs/promises';
import { object, words } from '../../base/schema/schema.js';
import { containsText } from '../../base/text/matching.js';
import { quote } from '../../base/text/wording.js';
import type { SavedFile } from '../../browser/downloads.js';
import { pollUntil } from '../poll-until.js';
import { defineStep } from '../step.js';

const MOST_FILES_TOLD = 5;

/** Exports for spreadsheets are often UTF-16, and then begin with its mark. */
async function textOf(path: string): Promise<string> {
  const bytes = await readFile(path);
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
}

export const download = defineStep({
  schema: object({
    name: words("The file's whole name."),
    contains: words("A part of the file's text. A packed file, such as a ZIP or most PDFs, is not unpacked."),
  }),
  help: 'The last action downloaded a matching file. A download that the server refused or cut short does not count.',
  examples: ['expect: { download: { name: orders.csv, contains: Ada } }', 'expect: { download: {} }'],
  run({ name, contains }, context) {
    const need =
      `the last action to save ${name === undefined ? 'a file' : quote(name)}` +
      (contains === undefined ? '' : ` that contains ${quote(contains)}`);
    const judged = new Map<SavedFile, string | undefined>();
    const whyNot = async (file: SavedFile): Promise<string | undefined> => {
      if (file.fault !== undefined) return `${quote(file.name)} ${file.fault}`;
      if (name !== undefined && file.name !== name) return `it saved ${quote(file.name)}`;
      if (contains !== undefined && !judged.has(file)) {
        const text = await textOf(file.path as string);
        const reads = text.includes('\0') ? 'is not text' : `reads ${quote(text)}`;
        judged.set(file, containsText(text, contains) ? undefined : `${quote(file.name)} ${reads}`);
      }
      return judged.get(file);
    };
    return pollUntil(need, context, async () => {
      const faults = await Promise.all(context.person.downloads.ofLastAction.map(whyNot));
      if (faults.includes(undefined)) return undefined;
      return { seen: faults.slice(0, MOST_FILES_TOLD).join('; ') || 'it began no download' };
    });
  },
});
