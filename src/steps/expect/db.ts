import { type Finding, InvalidInputError } from '../../base/errors.js';
import { anything, list, name, object, record, whole } from '../../base/schema/schema.js';
import { count, quote, show } from '../../base/text/wording.js';
import { describePartDifference, partDifferences } from '../../base/values/part-match.js';
import { isRecord } from '../../base/values/plain.js';
import type { Fields } from '../../data/data-set.js';
import { canonical, markerProblems } from '../../data/markers.js';
import { refuseScript } from '../../data/query.js';
import type { Found, RunData, Sought } from '../../data/run-data.js';
import { checkNegative } from '../negative-check.js';
import { pollUntil } from '../poll-until.js';
import { defineStep } from '../step.js';

const MOST_SHOWN = 3;

/** Part matching takes ISO text for a date. In a database they sort and compare apart, so that would hide a bug. */
function withTextMarked(expected: unknown, actual: unknown): unknown {
  if (expected instanceof Date) return typeof actual === 'string' ? `${actual} (text, not a date)` : actual;
  if (Array.isArray(expected) && Array.isArray(actual))
    return actual.map((item, index) => withTextMarked(expected[index], item));
  if (!isRecord(expected) || !isRecord(actual) || actual instanceof Date) return actual;
  return Object.fromEntries(
    Object.entries(actual).map(([key, item]) => [key, withTextMarked(expected[key], item)]),
  );
}

function compare(expected: Fields[], documents: Fields[]): Finding | undefined {
  for (const [index, document] of documents.entries()) {
    const wanted = canonical(expected[index]);
    const differences = partDifferences(wanted, withTextMarked(wanted, document));
    if (differences.length === 0) continue;
    const order = documents.length > 1 ? ` (number ${index + 1} in _id order)` : '';
    return {
      seen: `the document ${show(document._id, 80)}${order} differs. ${differences.slice(0, MOST_SHOWN).map(describePartDifference).join(' ')}`,
      hints: [`It is ${show(document, 500)}.`],
    };
  }
  return undefined;
}

function valueAt(value: unknown, keys: string[]): unknown {
  const [key, ...rest] = keys;
  if (key === undefined || typeof value !== 'object' || value === null)
    return key === undefined ? value : undefined;
  if (Array.isArray(value) && !/^\d+$/.test(key)) return value.map((item) => valueAt(item, keys));
  return valueAt(Reflect.get(value, key), rest);
}

async function explainShortfall(data: RunData, sought: Sought): Promise<string[]> {
  const { held, nearest } = await data.nearMiss(sought);
  if (!nearest) return [`The collection has ${count(held, 'document')}.`];
  const { document, unmet } = nearest;
  const differences = unmet
    .slice(0, MOST_SHOWN)
    .flatMap(Object.entries)
    .map(([path, wanted]) => {
      if (path.startsWith('$')) return `It does not meet ${path}.`;
      const actual = valueAt(document, path.split('.'));
      const found = actual instanceof Date ? { '~d': actual } : actual;
      return `At ${quote(path)}: expected ${show(wanted, 120)}, found ${found === undefined ? 'nothing' : show(found, 120)}.`;
    });
  return [
    `Nearest of ${count(held, 'document')}: ${show(document._id, 80)}. ${differences.join(' ')}`,
    `It is ${show(document, 500)}.`,
  ];
}

export const db = defineStep({
  schema: object(
    {
      collection: name("The collection's name, which may differ from its connection's id."),
      connectionId: name('Says which database, when the app has several.'),
      match: record(
        'A MongoDB query. {} finds every document. An object or list in it need only be a part of what is stored.',
        anything(''),
      ),
      count: whole('Exactly this many documents match.', 0),
      equals: list(record('', anything('')), {
        description:
          'Or a list with an item for each document that matches, in _id order. Only the fields that you give are compared.',
      }),
    },
    ['collection', 'match'],
    {
      rule({ match, count, equals }) {
        if ((count === undefined) === (equals === undefined))
          return '"db" needs exactly one of "count" and "equals".';
        const [problem] = markerProblems({ match, equals }, refuseScript);
        return problem && { message: problem.message, within: problem.path };
      },
    },
  ),
  help: "Once the page has settled, the database of the journey's `data` holds these documents.",
  examples: [
    'expect: { db: { collection: loans, match: { tool: Ladder }, count: 1 } }',
    'expect: { db: { collection: loans, match: { _id: L-1 }, equals: [{ status: returned }] } }',
  ],
  async run({ count: given, equals, ...sought }, context) {
    const { person, actions, data } = context;
    if (!data) throw new InvalidInputError('"db" needs a journey with "data", and an app that uses MongoDB.');
    const wanted = given ?? equals?.length ?? 0;
    const matching = Object.keys(sought.match).length > 0 ? ` matching ${show(sought.match)}` : '';
    const need = `${quote(sought.collection)} to have ${count(wanted, 'document')}${matching}`;
    const look = async (): Promise<{ found: Found; finding?: Finding }> => {
      // A write that is still on its way may spoil any count, and not only 0.
      await (wanted === 0
        ? checkNegative(need, context, () => true, null)
        : person.checkSettled(need, () => true, null));
      await context.assertDataIsUsed();
      const found = await data.find(sought, equals?.length || MOST_SHOWN);
      const { total, documents, absence } = found;
      if (absence) return { found, finding: { seen: absence } };
      if (total === wanted) return { found, finding: equals && compare(equals, documents) };
      const hints =
        total < wanted
          ? await explainShortfall(data, sought)
          : documents.slice(0, MOST_SHOWN).map((each) => `Matches: ${show(each, 300)}.`);
      return { found, finding: { seen: String(total), found: { value: total }, hints } };
    };
    let isUnproven = false;
    await pollUntil(need, context, async () => {
      const { found, finding } = await look();
      isUnproven = found.isUnproven;
      return finding;
    });
    if (isUnproven)
      actions.doubt('The app has not been seen to read or write this database, so it may be using another.');
    const slip = await data.misspeltField(sought);
    if (slip)
      actions.doubt(
        `No document in ${quote(sought.collection)} has the field ${quote(slip.field)}. Nearest: ${slip.meant}.`,
      );
  },
});
