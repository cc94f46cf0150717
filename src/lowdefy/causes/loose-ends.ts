/** Config that does not join up: a read of what nothing gives, a request that nothing calls, a column that no row has. */
import { nearest } from '../../base/text/nearest.js';
import { listOf, quote } from '../../base/text/wording.js';
import { joinPath, readPath, splitPath } from '../../base/values/path.js';
import { isRecord } from '../../base/values/plain.js';
import { childOf } from '../../base/yaml/expand.js';
import { toValue } from '../../base/yaml/source.js';
import type { Inquiry } from './inquiry.js';
import type { Block, Part, Request } from './page-model.js';
import { findItem } from './places.js';
import { overlaps, type Read, readsIn, textsIn } from './reads.js';

const keysOf = (value: unknown): string[] => (isRecord(value) ? Object.keys(value) : []);

/** The keys beside a missing one, nearest first. Undefined when the path ends in no object, as it does before data has come. */
function keysBeside(root: unknown, path: string): string[] | undefined {
  const keys = splitPath(path);
  const depth = keys.findIndex((_key, at) => readPath(root, joinPath(keys.slice(0, at + 1))) === undefined);
  const holder = depth > 0 ? readPath(root, joinPath(keys.slice(0, depth))) : root;
  const others = keysOf(Array.isArray(holder) && !/^\d+$/.test(keys[depth] ?? '') ? holder[0] : holder);
  if (depth < 0 || others.length === 0) return undefined;
  return [...new Set([...nearest(keys[depth] ?? '', others), ...others])];
}

/** Inputs whose value goes nowhere. One of them may be what a read of missing state meant. */
function unreadInputs({ page }: Part): Block[] {
  const reads = page.parts.flatMap((part) => part.reads).filter(({ operator }) => operator === '_state');
  return page.blocks.filter(
    ({ id }) => page.live(id)?.category === 'input' && !reads.some(({ key }) => key && overlaps(key, id)),
  );
}

/** Why a read gives nothing, when that looks like a mistake. */
function whyEmpty(inquiry: Inquiry, part: Part, read: Read, liveId?: string): string | undefined {
  const { page } = part;
  const source = inquiry.sourceOf(read, part, liveId);
  if (!source || read.isOptional || readPath(source.root, source.path) !== undefined) return undefined;
  const beside = keysBeside(source.root, source.path);
  const missing = beside && `which is not there. Beside it: ${listOf(beside, 6)}`;
  const [first = ''] = splitPath(source.path);
  if (read.operator === '_request') {
    if (!page.request(first)) return 'and the page has no such request';
    return page.request(first)?.lastCall && missing;
  }
  if (read.operator !== '_state') return missing;
  const setters = page.settersOf(read.key);
  // An input that is hidden has no state, and one in a list with no rows is not there to ask.
  if (page.blocks.some(({ id }) => id === read.key)) return undefined;
  if (readPath(source.root, first) !== undefined) return missing;
  if (setters.some(({ action, name }) => name ?? !page.lastRunOf(action))) return undefined;
  if (page.blocks.some((block) => page.holdsValue(block) && overlaps(block.id, read.key))) return undefined;
  const unread = unreadInputs(part).slice(0, 3);
  const hint =
    unread.length > 0 ? `. Nothing reads ${unread.map((each) => inquiry.name(each)).join(' or ')}` : '';
  return `which no input or action sets${hint}`;
}

/** The payload and the server's side of a request name their keys apart, so they can differ. */
function ofRequest(inquiry: Inquiry, request: Request): string[] {
  const ends: string[] = [];
  if (request.page.callersOf(request)?.length === 0 && !request.lastCall)
    ends.push(`no action calls ${inquiry.name(request)}`);
  const properties = childOf(findItem(inquiry.index, request.ref)?.node, 'properties');
  const sent = keysOf(request.payload);
  const written = properties && toValue(properties);
  if (!written || /^_(?!id$)/.test(sent[0] ?? '') || JSON.stringify(written).includes('"_unknown"'))
    return ends;
  const reads = readsIn(written, ['properties']).filter(({ operator }) => operator === '_payload');
  const unsent = reads.find(
    ({ key, isOptional }) => key && !isOptional && !sent.some((name) => overlaps(name, key)),
  );
  const unused = sent.filter((name) => !reads.some(({ key }) => key === '' || overlaps(name, key)));
  if (unsent)
    ends.push(
      `${inquiry.name(request, unsent.path)} reads _payload ${unsent.key}, and its payload has ${sent.length > 0 ? `only ${listOf(sent)}` : 'no keys'}`,
    );
  else if (unused[0] !== undefined && !textsIn(written).some((text) => text.includes('payload')))
    ends.push(`${inquiry.name(request, ['payload', unused[0]])} never uses ${listOf(unused)} of its payload`);
  return ends;
}

/** Grids and charts name the fields of their rows in plain text. */
function ofRows(inquiry: Inquiry, block: Block): string[] {
  const properties = block.page.live(block.id)?.properties;
  const at = (path: string): unknown => readPath(properties, path);
  const rows = [at('rowData'), at('option.dataset.source')].find(Array.isArray)?.filter(isRecord) ?? [];
  const columns = [at('columnDefs')]
    .flat()
    .filter((column) => keysOf(column).every((key) => !/Getter|Renderer/.test(key)));
  const fields = [
    ...columns.map((column) => readPath(column, 'field')),
    ...[at('option.series')].flat().flatMap((series) => textsIn(readPath(series, 'encode'))),
  ];
  const absent = fields.filter(
    (field): field is string =>
      typeof field === 'string' && rows.every((row) => !(field in row) && readPath(row, field) === undefined),
  );
  if (rows.length === 0 || absent.length === 0) return [];
  const named = [...fields, ...textsIn(at('columnDefs'))];
  const unshown = keysOf(rows[0]).filter((key) => !named.includes(key));
  const sources = block.reads.flatMap(({ operator, key }) =>
    operator === '_request' ? (block.page.request(splitPath(key)[0]) ?? []) : [],
  );
  const from = sources[0] ? ` from ${inquiry.name(sources[0])}` : '';
  return [
    `${inquiry.name(block)} shows the field ${listOf(absent.map((field) => quote(field)))}, which its first rows${from} lack${unshown.length > 0 ? `. They also have ${listOf(unshown, 6)}` : ''}`,
  ];
}

/** At most one for the reads of a part, since they tend to share a cause. */
export function looseEndsOf(inquiry: Inquiry, part: Part, reads: Read[], liveId?: string): string[] {
  const [empty] = reads.flatMap((read) => {
    const why = whyEmpty(inquiry, part, read, liveId);
    return why ? `${inquiry.name(part, read.path)} reads ${read.operator} ${read.key}, ${why}` : [];
  });
  return [
    ...(empty ? [empty] : []),
    ...(part.kind === 'request'
      ? ofRequest(inquiry, part)
      : part.kind === 'block'
        ? ofRows(inquiry, part)
        : []),
  ];
}
