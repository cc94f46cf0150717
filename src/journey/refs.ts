import { realpathSync } from 'node:fs';
import { messageOf, quote } from '../base/text/wording.js';
import {
  type Budget,
  childOf,
  ExpansionError,
  type Operator,
  type Pass,
  textOf,
} from '../base/yaml/expand.js';
import { readYaml, type YamlFile } from '../base/yaml/read-yaml.js';
import type { Position, Source } from '../base/yaml/source.js';
import { Checkpoints } from '../capture/checkpoints.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import type { Tasks } from '../steps/task-settings.js';
import { JOURNEY_FILE } from './find-files.js';
import { findProjectFile, type Roots } from './project-files.js';
import { assertKeys, Vars } from './vars.js';

/** What the journey files of one selection share while they are loaded. */
export interface LoadContext {
  roots: Roots;
  /** A path as messages name it. */
  nameOf(path: string): string;
  /** Why a journey on this page cannot start from the checkpoint, if it cannot. */
  checkCheckpoint(name: string, pageId: string): string | undefined;
  /** Read only when a journey has `data`. */
  appIndex(): AppIndex | undefined;
  tasks?: Tasks;
  /** By the name that `_ref` gives, since the same few are used again and again. */
  read: Map<string, YamlFile & { path: string }>;
  /** Hears of each file that `_ref` takes. */
  onRef?(path: string): void;
  /** The file that is being loaded is named by a `_signIn`. */
  isSignIn?: boolean;
}

export function newLoadContext(
  given: Pick<LoadContext, 'roots' | 'nameOf' | 'appIndex' | 'tasks'>,
): LoadContext {
  return {
    ...given,
    read: new Map(),
    checkCheckpoint(name, pageId) {
      try {
        new Checkpoints(given.roots[1]).readFor(name, pageId);
        return undefined;
      } catch (error) {
        return messageOf(error);
      }
    },
  };
}

function nameIn(argument: Source): string {
  assertKeys('_ref', argument, ['path', 'vars']);
  const name = textOf(childOf(argument, 'path') ?? argument);
  if (name === undefined) throw new ExpansionError('"_ref" takes a path, or { path, vars }.', argument.at);
  if (!JOURNEY_FILE.test(name))
    throw new ExpansionError(`"_ref" takes a YAML or JSON file, which ${quote(name)} is not.`, argument.at);
  return name;
}

function open(context: LoadContext, name: string, at: Position): YamlFile & { path: string } {
  const known = context.read.get(name);
  if (known) return known;
  const found = findProjectFile(context.roots, name);
  if ('fault' in found) throw new ExpansionError(found.fault, at);
  const file = { ...readYaml(found.path, context.nameOf(found.path)), path: realpathSync(found.path) };
  context.read.set(name, file);
  return file;
}

/** `chain` holds the real paths of the files that are being read, outermost first. */
export function refPass(
  context: LoadContext,
  budget: Budget,
  chain: string[],
  via?: Position['via'],
  vars = new Vars(),
): Pass {
  const _ref: Operator = (argument, at, again) => {
    const name = nameIn(argument);
    const { path, documents, problems } = open(context, name, argument.at);
    context.onRef?.(path);
    const through = { how: '_ref', at };
    if (chain.includes(path))
      throw new ExpansionError(
        `"_ref" goes round in a loop: ${[...chain, path].map(context.nameOf).join(' → ')}.`,
        at,
      );
    if (problems[0]) throw new ExpansionError(problems[0].message, { ...problems[0].at, via: through });
    if (!documents[0] || documents[1])
      throw new ExpansionError(
        `${quote(name)} ${documents[1] ? 'holds several YAML documents, and "_ref" takes one' : 'is empty'}.`,
        at,
      );
    const given = new Vars(childOf(argument, 'vars'));
    const brought = again(documents[0], refPass(context, budget, [...chain, path], through, given));
    given.assertAllUsed(name);
    return brought;
  };
  return { operators: { _ref, _var: vars.operator(budget, via !== undefined) }, budget, via };
}
