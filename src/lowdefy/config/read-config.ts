/** The app's YAML as one tree, as Lowdefy's build puts it together. What cannot be worked out stays an operator. */

import { join, relative, resolve } from 'node:path';
import { messageOf, quote } from '../../base/text/wording.js';
import {
  type Budget,
  childOf,
  ExpansionError,
  expand,
  Level,
  type Operator,
  type Pass,
  textOf,
} from '../../base/yaml/expand.js';
import { fitInHeap, MORE_HEAP } from '../../base/yaml/heap.js';
import type { FileProblem, Position, Source } from '../../base/yaml/source.js';
import { buildOperators } from './build-operators.js';
import { childrenOf, countUnknown, isUnknown, listNode, scalar, unknown } from './computed.js';
import { ANY_FILE, ConfigFiles } from './config-files.js';
import { itemsOf } from './items.js';
import {
  directoryOf,
  MANIFEST,
  type Module,
  type Modules,
  moduleNamed,
  moduleOperators,
  passingOn,
  scopeItems,
  withModules,
} from './modules.js';
import { readKey } from './read-key.js';

export interface AppConfig {
  /** Its `pages`, `api` and `connections` include those of its modules. */
  root: Source;
  /** Why parts of it are unknown. */
  gaps: FileProblem[];
  /** Every file that was asked for, with its version. */
  versions: Map<string, string>;
  moduleDirectories: string[];
  /** A path for each time that a file was taken, in order. */
  reads: string[];
  /** Each `_ref` that brought something with an id, inner ones first. */
  refs: RefSpan[];
}

export interface RefSpan {
  id: Source;
  /** The part of `reads` that it made. */
  from: number;
  to: number;
}

const DEEPEST_REF = 50;
const MOST_EXPANDED = Math.min(5_000_000, fitInHeap(1000));

/** Where config is written: in the app or in a module, and through which `_ref`. */
interface Scope {
  module?: Module;
  vars?: Source;
  depth: number;
  via?: Position['via'];
}

type Again = Parameters<Operator>[2];

class Reader {
  readonly files: ConfigFiles;
  modules: Modules = new Map();
  readonly refs: RefSpan[] = [];
  private readonly budget: Budget = {
    values: MOST_EXPANDED,
    depth: 600,
    excess: `The app's config expands to more than ${MOST_EXPANDED} values. Check its _ref files, or ${MORE_HEAP}.`,
  };
  private readonly buildOperators = buildOperators(this.budget);

  constructor(private readonly directory: string) {
    this.files = new ConfigFiles(directory);
  }

  readApp(path: string, top: Position): Source {
    const written = this.files.read(path, undefined, top);
    const entries = childOf(written, 'modules');
    const unnamed = entries ? this.registerModules(entries) : [];
    const root = this.expand(written);
    if (!entries) return root;
    return withModules(root, this.modules, unnamed, (module, key) => {
      const part = readKey(module.manifest, key);
      return part && this.expand(part, module);
    });
  }

  private expand(node: Source, module?: Module): Source {
    return expand(node, this.pass({ module, depth: 0 }), Level.Data);
  }

  /**
   * An entry's vars may use the components of other entries, in any order. So the list is read
   * again for as long as that makes more of it known. Returns the places of entries with no known id.
   */
  private registerModules(written: Source): Position[] {
    const { gaps } = this.files;
    const gapsBefore = gaps.length;
    for (let unknownBefore = Number.POSITIVE_INFINITY; ; ) {
      gaps.length = gapsBefore;
      const list = this.expand(written);
      const unnamed: Position[] = [];
      const entries = itemsOf(list, (at) => unnamed.push(at));
      const wasFirst = this.modules.size === 0;
      this.modules = new Map(entries.map(({ id, node }) => [id, this.readModule(id, node)]));
      const unknownNow = countUnknown(list);
      if (unknownNow === 0 || entries.length === 0 || unknownNow === unknownBefore) return unnamed;
      // A component may hold more that is unknown than the one `_ref` that stood for it.
      if (!wasFirst && unknownNow > unknownBefore) return unnamed;
      unknownBefore = wasFirst ? Number.POSITIVE_INFINITY : unknownNow;
    }
  }

  private readModule(id: string, entry: Source): Module {
    const source = childOf(entry, 'source');
    const { at } = source ?? entry;
    const directory = directoryOf(textOf(source), this.directory);
    const manifest = directory ? this.files.read(join(directory, MANIFEST), undefined, at) : unknown(at);
    return { id, directory, entry, manifest };
  }

  private read(path: string, { module, vars }: Pick<Scope, 'module' | 'vars'>, at: Position): Source {
    return this.files.read(resolve(module?.directory ?? this.directory, path), vars, at);
  }

  /** The file that a plain `_ref` names, as it is written. Anything else is itself. */
  private open(node: Source | undefined, module?: Module): Source | undefined {
    const path = textOf(childOf(node, '_ref'));
    return node && path !== undefined ? this.read(path, { module }, node.at) : node;
  }

  /** `_ref: { module, component }` or `{ module, menu }`. */
  private readExport(argument: Source, scope: Scope, at: Position, again: Again): Source {
    const module = moduleNamed(this.modules, childOf(argument, 'module'), scope.module);
    const isMenu = childOf(argument, 'menu') !== undefined;
    const id = textOf(childOf(argument, isMenu ? 'menu' : 'component'));
    if (!module || id === undefined || isUnknown(scope.vars)) return unknown(at);
    const offered = this.open(childOf(module.manifest, isMenu ? 'menus' : 'components'), module);
    const found = childrenOf(offered)
      .map((item) => this.open(item, module))
      .find((item) => textOf(childOf(item, 'id')) === id);
    const content = childOf(found, isMenu ? 'links' : 'component');
    if (!content) return unknown(at);
    const whole = again(passingOn(content, scope.vars), this.pass({ ...scope, module }));
    return isMenu ? listNode(scopeItems(whole, module.id), whole.at) : whole;
  }

  private pass({ module, vars, depth, via }: Scope): Pass {
    const { budget, modules } = this;
    const _var: Operator = (argument, at, again) => {
      const key = textOf(childOf(argument, 'key') ?? childOf(argument, 'name') ?? argument);
      if (key === undefined) return unknown(at);
      const value = readKey(vars, key) ?? childOf(argument, 'default');
      return value ? again(value, { operators: {}, budget }) : scalar(null, at);
    };
    const _ref: Operator = (argument, at, again) => {
      const name = textOf(childOf(argument, 'module') ?? childOf(argument, 'path') ?? argument);
      if (name === undefined || ['resolver', 'transformer'].some((key) => childOf(argument, key))) {
        this.files.reads.push(ANY_FILE);
        return unknown(at);
      }
      if (depth >= DEEPEST_REF)
        throw new ExpansionError(`"_ref" goes round in a loop through ${quote(name)}.`, {
          ...at,
          via: undefined,
        });
      const inner = { module, vars: childOf(argument, 'vars'), depth: depth + 1, via: { how: '_ref', at } };
      const from = this.files.reads.length;
      const whole = childOf(argument, 'module')
        ? this.readExport(argument, inner, at, again)
        : again(this.read(name, inner, at), this.pass(inner));
      const key = childOf(argument, 'key');
      const id = key ? undefined : childOf(whole, 'id');
      if (id) this.refs.push({ id, from, to: this.files.reads.length });
      return key ? (readKey(whole, textOf(key) ?? '') ?? unknown(at)) : whole;
    };
    const ofModules = moduleOperators({
      modules,
      module,
      open: (node) => this.open(node, module),
      pass: () => this.pass({ module, depth }),
    });
    return { operators: { ...this.buildOperators, ...ofModules, _ref, _var }, budget, via };
  }
}

export function readConfig(path: string, directory: string): AppConfig {
  const reader = new Reader(directory);
  const { files } = reader;
  const top = { file: relative(directory, path), line: 1, column: 1 };
  let root: Source;
  try {
    root = reader.readApp(path, top);
  } catch (error) {
    // The config only adds clues, so no fault in reading it may cost a verdict.
    root = files.giveUp(messageOf(error), error instanceof ExpansionError ? error.problem.at : top);
  }
  const moduleDirectories = [...reader.modules.values()].flatMap((module) => module.directory ?? []);
  return {
    root,
    gaps: files.gaps,
    versions: files.versions,
    moduleDirectories,
    reads: files.reads,
    refs: reader.refs,
  };
}
