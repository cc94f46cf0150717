/** The entries of `modules:`, and the `_module.*` operators that their config uses. */
import { join, resolve } from 'node:path';
import { childOf, type Operator, type Pass, textOf } from '../../base/yaml/expand.js';
import type { Position, Source } from '../../base/yaml/source.js';
import { childrenOf, isNone, isUnknown, listNode, mapNode, scalar, unknown } from './computed.js';
import { readKey } from './read-key.js';

export const MANIFEST = 'module.lowdefy.yaml';

export interface Module {
  id: string;
  /** Its paths start here. Undefined when the source is computed. */
  directory?: string;
  /** What the app says of it: `vars`, `connections` and `dependencies`. */
  entry: Source;
  /** As it is written, since each use of a component or a default is expanded by itself. */
  manifest: Source;
}

export type Modules = Map<string, Module>;

/** A module from GitHub is read where Lowdefy's build has put it. */
export function directoryOf(source: string | undefined, appDirectory: string): string | undefined {
  if (source?.startsWith('file:')) return resolve(appDirectory, source.slice('file:'.length));
  const [, repository, folder = '', ref] = /^github:([^/]+\/[^/]+?)(\/.*)?@([^@]+)$/.exec(source ?? '') ?? [];
  return repository && ref && join(appDirectory, '.lowdefy', 'modules', 'github', repository, ref, folder);
}

/** A module calls another by a name of its own, which the app may wire to any entry. */
export function moduleNamed(modules: Modules, name: Source | undefined, from?: Module): Module | undefined {
  const written = textOf(name) ?? '';
  const wired = readKey(childOf(from?.entry, 'dependencies'), written);
  return modules.get(wired ? (textOf(wired) ?? '') : written);
}

/** The declaration of a var, which may be one of another's `properties`. */
function declarationOf(declarations: Source | undefined, [name = '', ...rest]: string[]): Source | undefined {
  const found = readKey(declarations, name);
  const inner = childOf(found, 'properties');
  return inner && rest.length > 0 ? declarationOf(inner, rest) : found;
}

export interface ModuleScope {
  modules: Modules;
  /** Undefined in the app's own config. */
  module?: Module;
  /** The file that a plain `_ref` names, in place of it. */
  open(node: Source | undefined): Source | undefined;
  /** How the module's manifest is expanded. */
  pass(): Pass;
}

export function moduleOperators({ modules, module, open, pass }: ModuleScope): Record<string, Operator> {
  const readVar: Operator = (argument, at, again) => {
    const key = textOf(argument);
    if (!module || key === undefined) return unknown(at);
    const declared = declarationOf(open(childOf(module.manifest, 'vars')), key.split('.'));
    const parts = childOf(declared, 'properties');
    if (parts?.kind === 'map')
      return mapNode(
        Array.from(parts.entries.keys(), (name) => [name, readVar(scalar(`${key}.${name}`, at), at, again)]),
        at,
      );
    const given = readKey(childOf(module.entry, 'vars'), key);
    if (given && !isNone(given)) return again(given, { operators: {}, budget: pass().budget });
    const fallback = readKey(declared, 'default');
    return fallback ? again(fallback, pass()) : scalar(null, at);
  };
  const ownerOf = (argument: Source): Module | undefined =>
    argument.kind === 'map' ? moduleNamed(modules, childOf(argument, 'module'), module) : module;
  const scopedId =
    (remaps?: string): Operator =>
    (argument, at) => {
      const owner = ownerOf(argument);
      const id = textOf(childOf(argument, 'id') ?? argument);
      if (!owner || id === undefined) return unknown(at);
      return (remaps && readKey(childOf(owner.entry, remaps), id)) || scalar(`${owner.id}/${id}`, at);
    };
  return {
    '_module.var': readVar,
    '_module.id'(argument, at) {
      const owner = ownerOf(argument);
      return owner ? scalar(owner.id, at) : unknown(at);
    },
    '_module.connectionId': scopedId('connections'),
    '_module.pageId': scopedId(),
    '_module.endpointId': scopedId(),
    '_module.agentId': scopedId(),
    '_module.notificationId': scopedId(),
  };
}

export function withEntry(map: Source, key: string, node: Source): Source {
  if (map.kind !== 'map') return map;
  const keyAt = map.entries.get(key)?.keyAt ?? node.at;
  return { kind: 'map', at: map.at, entries: new Map(map.entries).set(key, { keyAt, node }) };
}

/** A component that is one `_ref` hands its user's vars on to that file. */
export function passingOn(component: Source, vars: Source | undefined): Source {
  const ref = childOf(component, '_ref');
  if (!ref || vars?.kind !== 'map') return component;
  const long = ref.kind === 'map' ? ref : mapNode([['path', ref]], ref.at);
  const own = childOf(long, 'vars');
  const entries = new Map([...(own?.kind === 'map' ? own.entries : []), ...vars.entries]);
  return withEntry(component, '_ref', withEntry(long, 'vars', { kind: 'map', at: vars.at, entries }));
}

/** The items of a module's list, with their ids under the entry's id. A menu's links go the same way. */
export function scopeItems(list: Source | undefined, moduleId: string): Source[] {
  if (!list || list.kind === 'scalar') return [];
  if (list.kind === 'list') return list.items.flatMap((item) => scopeItems(item, moduleId));
  const written = childOf(list, 'id');
  const id = isUnknown(list) ? undefined : textOf(written);
  if (!written || id === undefined) return [unknown((written ?? list).at, `${moduleId}/`)];
  const scoped = withEntry(list, 'id', scalar(`${moduleId}/${id}`, written.at));
  const links = childOf(list, 'links');
  return [links ? withEntry(scoped, 'links', listNode(scopeItems(links, moduleId), links.at)) : scoped];
}

/**
 * The app's config with its modules' pages, endpoints and connections among its own.
 * `unnamed` are the places of entries whose ids are computed.
 */
export function withModules(
  root: Source,
  modules: Modules,
  unnamed: Position[],
  expandPart: (module: Module, key: string) => Source | undefined,
): Source {
  return ['pages', 'api', 'connections'].reduce((config, key) => {
    const brought = [...modules.values()].flatMap((module) => {
      const remaps = key === 'connections' ? childOf(module.entry, key) : undefined;
      const isReplaced = (item: Source): boolean =>
        childOf(remaps, textOf(childOf(item, 'id'))?.slice(module.id.length + 1) ?? '') !== undefined;
      return scopeItems(expandPart(module, key), module.id).filter((item) => !isReplaced(item));
    });
    const own = childOf(config, key);
    const before = own?.kind === 'map' ? [own] : childrenOf(own);
    const items = [...before, ...brought, ...unnamed.map((at) => unknown(at))];
    return withEntry(config, key, listNode(items, (own ?? config).at));
  }, root);
}
