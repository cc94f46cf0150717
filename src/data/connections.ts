/** What the app's config says about the MongoDB databases that it uses. */
import { quote } from '../base/text/wording.js';
import { childOf, textOf } from '../base/yaml/expand.js';
import type { Position, Source } from '../base/yaml/source.js';
import { type AppIndex, type Item, itemsOf, type Page } from '../lowdefy/config/app-index.js';
import { childrenOf, isComputed } from '../lowdefy/config/computed.js';

/** With neither `text` nor `secret`, it is computed. */
export interface Property {
  text?: string;
  secret?: string;
  at: Position;
}

export interface Connection {
  id: string;
  /** As messages name it. */
  label: string;
  uri: Property;
  databaseName?: Property;
  /** Undefined when it is computed, or for a plugin or an adapter that picks its own. */
  collection?: string;
  /** Where the connection logs its changes. */
  changeLog?: string;
}

export interface Connections {
  mongo: Connection[];
  /** Of every type. */
  all: Item[];
  /** The `db` of each `$out` and `$merge` that has one. */
  pipelineDatabases: Property[];
  /** The first place where connections are computed, so that there may be more than are listed. */
  gap?: Position;
}

export interface PageRequest {
  page: Page;
  request: Item;
  connection: Connection;
}

function propertyOf(node: Source): Property {
  const argument = isComputed(node) ? childOf(node, '_secret') : undefined;
  const secret = textOf(childOf(argument, 'key') ?? argument);
  return { text: textOf(node), secret: /^\w+$/.test(secret ?? '') ? secret : undefined, at: node.at };
}

function asMongo(id: string, label: string, node: Source | undefined): Connection[] {
  const properties = childOf(node, 'properties');
  const [uri, databaseName] = [childOf(properties, 'databaseUri'), childOf(properties, 'databaseName')];
  if (!node || !(uri || /mongo/i.test(textOf(childOf(node, 'type')) ?? ''))) return [];
  // An adapter names its database among its options.
  const named = databaseName ?? childOf(childOf(properties, 'options'), 'databaseName');
  return [
    {
      id,
      label,
      uri: uri ? propertyOf(uri) : { at: (properties ?? node).at },
      databaseName: named && propertyOf(named),
      collection: textOf(childOf(properties, 'collection')),
      changeLog: textOf(childOf(childOf(properties, 'changeLog'), 'collection')),
    },
  ];
}

const known = new WeakMap<AppIndex, Connections>();

export function connectionsOf(index: AppIndex): Connections {
  if (!known.has(index)) known.set(index, readConnections(index));
  return known.get(index) as Connections;
}

function readConnections({ root }: AppIndex): Connections {
  const gaps: Position[] = [];
  const all = itemsOf(childOf(root, 'connections'), (at) => gaps.push(at));
  const auth = childOf(root, 'auth');
  const adapters = [childOf(auth, 'adapter'), childOf(auth, 'database')];
  const unreadable = [
    ...[root, auth, ...adapters, ...all.map(({ node }) => childOf(node, 'type'))].filter(isComputed),
    childOf(childOf(root, 'cli'), 'refResolver'),
  ];
  return {
    all,
    mongo: [
      ...all.flatMap(({ id, node }) => asMongo(id, `The connection ${quote(id)}`, node)),
      ...adapters.flatMap((node) => asMongo('', 'The auth adapter', node)),
    ],
    pipelineDatabases: writtenTo(root)
      .flatMap((target) => childOf(target, 'db') ?? [])
      .map(propertyOf),
    gap: gaps[0] ?? unreadable.find(Boolean)?.at,
  };
}

export const hasKnownDatabase = ({ databaseName: name }: Connection): boolean =>
  !name || name.text !== undefined || name.secret !== undefined;

/** Equal for connections that are sure to use one database. */
export const databaseKey = ({ uri, databaseName }: Connection): string =>
  JSON.stringify([uri.secret ?? uri.text, databaseName?.text, databaseName?.secret]);

export function requestsOf({ pages }: AppIndex, connections: Connection[]): PageRequest[] {
  return [...pages.values()].flatMap((page) =>
    page.requests.flatMap((request) => {
      const connection = connections.find(({ id }) => id === textOf(childOf(request.node, 'connectionId')));
      return connection ? { page, request, connection } : [];
    }),
  );
}

function writtenTo(node: Source | undefined): Source[] {
  const stage = childOf(node, '$out') ?? childOf(node, '$merge');
  return stage ? [childOf(stage, 'into') ?? stage] : childrenOf(node).flatMap(writtenTo);
}

/** The collections that pipelines write to, which need no connection of their own. */
export const pipelineTargets = (root: Source): string[] =>
  writtenTo(root).flatMap((target) => textOf(childOf(target, 'coll') ?? target) ?? []);
