// Puts the bugs of bench/planted.yaml and the faults of bench/faults.yaml into a copy of the example app.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';

export const readPlan = (name) =>
  parse(readFileSync(new URL(`../../bench/${name}.yaml`, import.meta.url), 'utf8'));

/** The list that holds the block with this id, and its place there. */
function findBlock(node, id) {
  if (typeof node !== 'object' || node === null) return undefined;
  const index = Array.isArray(node) ? node.findIndex((item) => item?.id === id && item.type) : -1;
  if (index >= 0) return [node, index];
  const { events: _, ...rest } = node;
  return Object.values(rest)
    .map((child) => findBlock(child, id))
    .find(Boolean);
}

function withBlocks(text, { after, on, block, set, request }) {
  const page = parse(text);
  const [list, index] = findBlock(page, after ?? on) ?? [];
  if (!list) return text;
  if (after) list.splice(index + 1, 0, block);
  else Object.assign(list[index], set);
  const { vars } = page._ref;
  const call =
    typeof request === 'string' ? { _ref: { path: 'shared/request.yaml', vars: { id: request } } } : request;
  if (call) vars.requests = [...(vars.requests ?? []), call];
  return stringify(page);
}

export function plant(app, fault) {
  const path = join(app, fault.file);
  const text = readFileSync(path, 'utf8');
  const edited = fault.edit ? text.replace(fault.edit[0], () => fault.edit[1]) : withBlocks(text, fault);
  if (edited === text)
    throw new Error(`${fault.file} does not hold ${fault.edit?.[0] ?? fault.after ?? fault.on}`);
  writeFileSync(path, edited);
  if (fault.also) plant(app, fault.also);
}
