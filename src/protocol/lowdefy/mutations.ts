/** Every way in which a page's config is broken. The runner lists them, and the page makes one. */
import { show } from '../../base/text/wording.js';
import { isRecord } from '../../base/values/plain.js';
import type { ConfigRef } from '../config-ref.js';
import type { ConfigMutation, ConfigMutationKind } from '../mutation.js';
import {
  actionsOfBlock,
  blocksIn,
  type ConfigAction,
  type ConfigBlock,
  type Fields,
  itemsIn,
  leavesOf,
  listIn,
  operatorOf,
  operatorsIn,
  withoutMarks,
} from './config-tree.js';

export interface Mutation extends ConfigMutation {
  apply(): void;
}

/** A mutation of one block, action or request, before it is known whose. */
type Edit = [kind: ConfigMutationKind, path: string[], change: string, apply: () => unknown, rule?: unknown];

const code = (...path: string[]): string => `\`${path.join('.')}\``;
const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

/** Every app has `_not`, since `required` is made with it. */
function flips(kind: ConfigMutationKind, holder: unknown, path: string[], owner: string): Edit[] {
  const key = path.at(-1) as string;
  if (!isRecord(holder) || !isGiven(holder[key])) return [];
  const flipped = typeof holder[key] === 'boolean' ? !holder[key] : { _not: holder[key] };
  return [[kind, path, `${code(key)} of ${owner} is flipped`, () => (holder[key] = flipped)]];
}

function swaps(holder: Fields, keys: string[], owner: string): Edit[] {
  return keys
    .flatMap((key) => operatorsIn(holder[key], [key]))
    .flatMap(({ name, argument, path }): Edit[] => {
      if (!/^_+if$/.test(name) || !isRecord(argument) || !('test' in argument)) return [];
      const swap = (): unknown =>
        Object.assign(
          argument,
          Object.fromEntries([
            ['then', argument.else ?? null],
            ['else', argument.then ?? null],
          ]),
        );
      const change = `the branches of the \`_if\` at ${code(...path)} of ${owner} are swapped`;
      return [['swap-if', [...path, name], change, swap]];
    });
}

const payloadEdits = (payload: unknown, start: string[], callId: string): Edit[] =>
  leavesOf(payload).map(({ holder, key, path }) => [
    'drop-payload-key',
    [...start, ...path],
    `${code(...path)} is left out of the payload of ${code(callId)}`,
    () => delete holder[key],
  ]);

/** Of the same type where that is known, so that the page does not simply crash. */
function otherThan(value: unknown): unknown {
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return value + 1;
  if (value === null || typeof value === 'string') return value === 'changed' ? '' : 'changed';
  return listIn(value)?.length ? [] : null;
}

function actionEdits({ id, item, eventName, remove }: ConfigAction, blockId: string): Edit[] {
  const { type, params } = item;
  const owner = `the ${type} action ${code(id)} (${eventName} of ${code(blockId)})`;
  const edits: Edit[] = [
    type === 'Validate'
      ? ['skip-validate', [], `${owner} is skipped`, remove]
      : ['drop-action', [], `${owner} is dropped`, remove],
    ...flips('flip-skip', item, ['skip'], owner),
    ...swaps(item, ['skip', 'params', 'messages'], owner),
  ];
  if (type === 'Link') {
    const isFor404 = (isRecord(params) ? params.pageId : params) === '404';
    const wrong = isFor404 ? { home: true } : { pageId: '404' };
    edits.push(['retarget-link', ['params'], `${owner} leads to another page`, () => (item.params = wrong)]);
  }
  if (type === 'CallAPI' && isRecord(params)) {
    const callId = typeof params.endpointId === 'string' ? params.endpointId : id;
    edits.push(...payloadEdits(params.payload, ['params', 'payload'], callId));
  }
  for (const { holder, key, path } of type === 'SetState' ? leavesOf(params) : []) {
    const wrong = otherThan(holder[key]);
    const change = `${owner} sets ${code(...path)} to ${show(wrong)}`;
    edits.push(['change-state', ['params', ...path], change, () => (holder[key] = wrong)]);
  }
  return edits;
}

function ruleEdits({ id, item }: ConfigBlock): Edit[] {
  const isLone = isRecord(item.validate) && 'pass' in item.validate;
  const rules = itemsIn(isLone ? [item.validate] : item.validate).map(({ item: rule }, index): Edit => {
    const name = typeof rule.message === 'string' ? show(rule.message, 80) : index + 1;
    const change = `the validation rule ${name} of ${code(id)} is skipped`;
    return [
      'skip-rule',
      ['validate', String(index)],
      change,
      () => (rule.pass = true),
      withoutMarks(rule.pass),
    ];
  });
  return item.required
    ? [
        ['skip-required', ['required'], `${code(id)} is no longer required`, () => (item.required = false)],
        ...rules,
      ]
    : rules;
}

function blockEdits(block: ConfigBlock): Edit[] {
  const { id, item, parentId, isLeaf, remove } = block;
  const owner = `block ${code(id)}`;
  // Whoever notices the loss of any block inside a container notices the container's.
  const drops: Edit[] =
    isLeaf && parentId !== undefined ? [['drop-block', [], `${owner} is dropped`, remove]] : [];
  return [
    ...drops,
    ...flips('flip-visible', item, ['visible'], owner),
    ...flips('flip-disabled', item.properties, ['properties', 'disabled'], owner),
    ...ruleEdits(block),
    ...swaps(item, ['visible', 'required', 'validate', 'properties'], owner),
  ];
}

/** Whether a Validate action with these `params` checks the block. In doubt, it does. */
function validates(given: unknown, blockId: string): boolean {
  const params = withoutMarks(given);
  if (!isGiven(params) || params === true || operatorsIn(params, []).length > 0) return true;
  const { blockIds = [], regex = [] } = isRecord(params) ? params : { blockIds: params };
  const shown = blockId.replaceAll('$', '0');
  const fits = (pattern: unknown): boolean => {
    try {
      return new RegExp(String(pattern)).test(shown);
    } catch {
      return true;
    }
  };
  return [blockIds].flat().some((id) => id === blockId || id === shown) || [regex].flat().some(fits);
}

export function mutationsOf(page: Fields): Mutation[] {
  const pageId = String(page.pageId ?? page.id);
  const blocks = blocksIn(page);
  const actions = blocks.flatMap(({ id: blockId, item }) =>
    actionsOfBlock(item).map(({ id, eventName, item: action }) => ({
      action,
      ref: { pageId, blockId, eventName, actionId: id },
    })),
  );
  const ofType = (type: string): typeof actions => actions.filter(({ action }) => action.type === type);
  const [validations, methodCalls] = [ofType('Validate'), ofType('CallMethod')];
  const calledIds = new Set(methodCalls.map(({ action }) => (action.params as Fields | undefined)?.blockId));
  const ruledIds = blocks.filter((block) => ruleEdits(block).length > 0).map(({ id }) => id);

  function validationOf(ref: ConfigRef, rule: unknown): ConfigMutation['validation'] {
    const concerned = validations.filter(({ action, ref: own }) =>
      ref.actionId === undefined
        ? validates(action.params, ref.blockId ?? '')
        : own.blockId === ref.blockId && own.eventName === ref.eventName && own.actionId === ref.actionId,
    );
    const blockIds = ruledIds.filter((id) => concerned.some(({ action }) => validates(action.params, id)));
    return { actions: concerned.map((each) => each.ref), blockIds, rule };
  }

  const made = (edits: Edit[], ref: ConfigRef, twin: number, block?: ConfigMutation['block']): Mutation[] =>
    edits.map(([kind, path, change, apply, rule]) => ({
      ...{ kind, change, twin, block, apply },
      ref: { ...ref, pageId, path },
      validation: kind.startsWith('skip-') ? validationOf(ref, rule) : undefined,
    }));

  const uses = new Map<string, number>();
  return blocks.flatMap((block) => {
    const { id: blockId, item, parentId } = block;
    const twin = uses.get(blockId) ?? 0;
    uses.set(blockId, twin + 1);
    const facts = { type: String(item.type), parentId, isCalled: calledIds.has(blockId) };
    const requests = itemsIn(item.requests).filter((request) => !operatorOf(request.item));
    return [
      ...made(blockEdits(block), { blockId }, twin, facts),
      ...actionsOfBlock(item).flatMap((action) =>
        made(
          actionEdits(action, blockId),
          { blockId, eventName: action.eventName, actionId: action.id },
          twin,
        ),
      ),
      ...requests.flatMap(({ item: request }) => {
        const requestId = String(request.requestId ?? request.id);
        const edits = [
          ...payloadEdits(request.payload, ['payload'], requestId),
          ...swaps(request, ['payload'], `request ${code(requestId)}`),
        ];
        return made(edits, { requestId }, 0);
      }),
    ];
  });
}
