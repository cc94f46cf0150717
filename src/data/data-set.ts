/** The files in `tests/data`: documents and indexes by connection, and users by name. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { stamp } from '../base/file-stamp.js';
import type { Path, Problem } from '../base/schema/problem.js';
import { anything, either, list, name, object, record, type Schema } from '../base/schema/schema.js';
import { suggest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import { checkSource } from '../base/yaml/check-source.js';
import { readYaml } from '../base/yaml/read-yaml.js';
import { type FileProblem, follow, type Position, type Source, sourceOf } from '../base/yaml/source.js';
import { user } from '../lowdefy/user-schema.js';
import { markerProblems } from './markers.js';

export const DATA_FOLDER = 'tests/data';

export type Fields = Record<string, unknown>;
export type IndexDescription = Fields & { key: Fields };

export interface DataSet {
  name: string;
  fixtures: Record<string, Fields[]>;
  indexes: Record<string, IndexDescription[]>;
  users: Record<string, Fields>;
  /** When there are any, the set is empty. */
  problems: FileProblem[];
  placeOf(path: Path, inKey?: boolean): Position;
}

export const dataSetName: Schema<string> = {
  ...name(`The data set ${DATA_FOLDER}/<name>.yaml, which is loaded afresh before each run.`),
  rule: (given) =>
    /[/\\]|\.ya?ml$/.test(given)
      ? `${quote(given)} is not the name of a data set. Give the file's name in ${DATA_FOLDER}, without ".yaml".`
      : undefined,
};

const document: Schema<Fields> = {
  type: ['object'],
  rule: ({ _id }) => (Array.isArray(_id) ? { key: '_id', message: 'An "_id" cannot be a list.' } : undefined),
};

const INDEX_OPTIONS = `name unique sparse partialFilterExpression collation hidden expireAfterSeconds weights
  default_language language_override textIndexVersion 2dsphereIndexVersion bits min max wildcardProjection
  storageEngine background v ns`.split(/\s+/);
const INDEX_KINDS = ['text', 'hashed', '2d', '2dsphere'];

const direction = either<number, string>(
  { type: ['number'] },
  {
    type: ['string'],
    rule: (given) =>
      typeof given === 'number' || INDEX_KINDS.includes(given)
        ? undefined
        : `An index key is 1, -1 or one of ${INDEX_KINDS.join(', ')}, but this is ${quote(given)}.`,
  },
);

const index = object(
  {
    key: {
      ...record('', direction),
      rule: (key: object) =>
        Object.keys(key).length > 0 ? undefined : '"key" needs a field, as in { tool: 1 }.',
    },
    ...Object.fromEntries(INDEX_OPTIONS.map((option) => [option, anything('')])),
  },
  ['key'],
);

const schema = object(
  {
    fixtures: record('', list(document)),
    indexes: record('', list(index)),
    users: {
      ...record('', { ...user, type: ['object'] }),
      rule: (users: object) =>
        'none' in users
          ? { key: 'none', message: '"none" means nobody, so no user can have that name.' }
          : undefined,
    },
  },
  [],
  {
    unknownKey: (key) =>
      key === 'generate'
        ? `"generate" is refused: it needs the inside of Lowdefy's server, which makes the documents up. Write them under "fixtures".`
        : undefined,
  },
);

const refuseRef = (key: string): string | undefined =>
  key === '_ref' ? 'A data set is plain YAML, so "_ref" is not expanded here.' : undefined;

function parse(name: string, path: string, file: string): DataSet {
  const { documents, problems } = readYaml(path, file);
  const [root = sourceOf({}, { file, line: 1, column: 1 }), second] = documents as (Source | undefined)[];
  const placeOf: DataSet['placeOf'] = (within, inKey) => {
    const { keyAt, node } = follow(root, within);
    return inKey ? keyAt : node.at;
  };
  const place = ({ message, path, inKey }: Problem): FileProblem => ({ message, at: placeOf(path, inKey) });
  if (second)
    problems.push({ message: 'A data set is one YAML document. Remove the --- above this.', at: second.at });
  const checked = checkSource(root, schema, 'A data set');
  const given = checked.value as Partial<DataSet>;
  // A stray `_ref` is also a value of the wrong shape, and its own message says more.
  const marked = markerProblems(given, refuseRef).map(place);
  problems.push(
    ...marked,
    ...checked.problems.filter(({ at }) => !marked.some((each) => each.at.line === at.line)),
  );
  const { fixtures = {}, indexes = {}, users = {} } = problems.length > 0 ? {} : given;
  return { name, fixtures, indexes, users, problems, placeOf };
}

/** Each name, with the files that have it. */
export function listDataSets(configDirectory: string): Map<string, string[]> {
  const sets = new Map<string, string[]>();
  let files: string[] = [];
  try {
    files = readdirSync(join(configDirectory, DATA_FOLDER)).sort();
  } catch {
    // A project need not have the folder.
  }
  for (const file of files) {
    const name = /^(.+)\.ya?ml$/.exec(file)?.[1];
    if (name) sets.set(name, [...(sets.get(name) ?? []), file]);
  }
  return sets;
}

const parsed = new Map<string, { version: string; set: DataSet }>();

/** A file is parsed again only after an edit. Text says why there is no such set. */
export function readDataSet(configDirectory: string, name: string): DataSet | string {
  const sets = listDataSets(configDirectory);
  const [file, twin] = sets.get(name) ?? [];
  if (!file)
    return `There is no data set ${quote(name)} in ${DATA_FOLDER}.${suggest(name, sets.keys(), 'Data sets')}`;
  if (twin) return `${DATA_FOLDER} has both ${file} and ${twin}. Keep one.`;
  const [path, version] = stamp(join(configDirectory, DATA_FOLDER, file));
  let known = parsed.get(path);
  if (known?.version !== version) {
    known = { version, set: parse(name, path, `${DATA_FOLDER}/${file}`) };
    parsed.set(path, known);
  }
  return known.set;
}
