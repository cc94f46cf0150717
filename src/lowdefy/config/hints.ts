/** What the config says about a page or a block that helps in trying it out. */

import { childOf, textOf } from '../../base/yaml/expand.js';
import { describePosition, type Source } from '../../base/yaml/source.js';
import { homePageIdOf } from '../pages-reached.js';
import type { AppIndex, Block, Item, Page } from './app-index.js';
import { childrenOf, holdsComputed, isComputed } from './computed.js';
import { actionsOf } from './find.js';
import { argumentsOf, nodesIn, USER } from './search.js';

export interface BlockHints {
  /** Where it is written. A block of a shared file has the same on each page. */
  place: string;
  signsOut: boolean;
  /** A press on it checks or sends what inputs hold. */
  takesInputs: boolean;
  takesEnter: boolean;
  /** What it does may depend on who is signed in. */
  readsUser: boolean;
  /** It has an action that may well change nothing. */
  mayDoNothing: boolean;
  /** What it does depends on no data. */
  isLiteral: boolean;
  /** It says itself what to show when its call fails. */
  expectsFailure: boolean;
  requestsRead: string[];
  /** From its validation rules. */
  patterns: string[];
  numbers: number[];
  /** Of a date, in the notation of Day.js. */
  format?: string;
}

const SHOWING_ACTIONS = [
  'Link',
  'Request',
  'CallAPI',
  'CallMethod',
  'DisplayMessage',
  'Login',
  'Throw',
  'Wait',
];
const SENDING_ACTIONS = ['Validate', 'Login', 'CallAPI'];

/** Whether its actions could tell, by themselves, that it is meant to do nothing just now. */
function mayDoNothing({ type = '', node }: Item): boolean {
  const skip = childOf(node, 'skip');
  if (skip && textOf(skip) !== 'false') return textOf(skip) !== 'true';
  // A method may act where we cannot see, as a grid's export does. Opening a dialog would show.
  const method = textOf(childOf(childOf(node, 'params'), 'method')) ?? 'open';
  return !SHOWING_ACTIONS.includes(type) || !/open/i.test(method);
}

function requestsCalled(page: Page, actions: Item[]): Item[] {
  const named = actions
    .filter(({ type }) => type === 'Request')
    .flatMap(({ node }) => [...nodesIn(childOf(node, 'params'))].map(textOf));
  return page.requests.filter(({ id }) => named.includes(id));
}

function readHints(page: Page, block: Block): BlockHints {
  const [events, rules, properties] = ['events', 'validate', 'properties'].map((key) =>
    childOf(block.node, key),
  );
  const actions = actionsOf(block);
  const pressed = actionsOf(block, undefined, /^on(Click|Ok)$/);
  const deeds = [events, ...requestsCalled(page, actions).map(({ node }) => node)];
  const reads = (operator: RegExp): boolean => deeds.some((node) => argumentsOf(node, operator).length > 0);
  return {
    place: `${describePosition(block.at)} ${block.id}`,
    signsOut: actions.some(({ type }) => type === 'Logout'),
    takesInputs:
      pressed.some(({ type = '' }) => SENDING_ACTIONS.includes(type)) ||
      (pressed.length > 0 && reads(/^_+state$/)),
    takesEnter: childOf(events, 'onPressEnter') !== undefined,
    readsUser: reads(USER),
    mayDoNothing: pressed.some(mayDoNothing) || childrenOf(events).some(isComputed),
    isLiteral:
      !holdsComputed(events) && !holdsComputed(properties) && pressed.every(({ type }) => type === 'Link'),
    expectsFailure:
      childrenOf(events).some((event) => childOf(event, 'catch')) ||
      actions.some(({ node }) => childOf(childOf(node, 'messages'), 'error')),
    requestsRead: argumentsOf(block.node, /^_+request/).map(
      (read) => textOf(childOf(read, 'key') ?? read)?.split('.')[0] ?? '',
    ),
    patterns: argumentsOf(rules, /^_+regex$/).flatMap(
      (regex) => textOf(childOf(regex, 'pattern') ?? regex) ?? [],
    ),
    numbers: [...nodesIn(rules)].flatMap((node) =>
      node.kind === 'scalar' && typeof node.value === 'number' ? node.value : [],
    ),
    format: textOf(childOf(properties, 'format')),
  };
}

const known = new WeakMap<Block, BlockHints>();

export function hintsOf(page: Page, block: Block): BlockHints {
  if (!known.has(block)) known.set(block, readHints(page, block));
  return known.get(block) as BlockHints;
}

/** Where the page reads who is signed in. */
export const userReadsOf = ({ node }: Page): string[] =>
  argumentsOf(node, USER).map(({ at }) => describePosition(at));

export const readsArguments = ({ node }: Page): boolean =>
  argumentsOf(node, /^_+(url_query|input)$/).length > 0;

/** It reads a query or an input, and no menu leads to it, so it may not be meant to open without. */
export function mayNeedArguments(index: AppIndex, page: Page): boolean {
  const { id } = page;
  const isLinked = (link: Source): boolean => textOf(childOf(link, 'pageId')) === id;
  return (
    id !== homePageIdOf(index) &&
    readsArguments(page) &&
    ![...nodesIn(childOf(index.root, 'menus'))].some(isLinked)
  );
}
