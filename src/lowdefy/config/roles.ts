import { childOf, textOf } from '../../base/yaml/expand.js';
import type { Source } from '../../base/yaml/source.js';
import type { AppIndex } from './app-index.js';
import { childrenOf } from './computed.js';
import { argumentsOf, nodesIn, USER } from './search.js';

const textsIn = (node: Source | undefined): string[] =>
  (node?.kind === 'list' ? node.items : [node]).flatMap((item) => textOf(item) ?? []);

const readsRoles = (node: Source): boolean =>
  argumentsOf(node, USER).some((argument) =>
    /^roles\b/.test(textOf(childOf(argument, 'key') ?? argument) ?? ''),
  );

/** Those that the access rules name, and those that the config compares a user's roles with. */
export function rolesOf({ root }: AppIndex): string[] {
  const ruled = ['pages', 'api'].flatMap((kind) => {
    const roles = childOf(childOf(childOf(root, 'auth'), kind), 'roles');
    return roles?.kind === 'map' ? [...roles.entries.keys()] : [];
  });
  const compared = argumentsOf(root, /^_+(array\.includes|eq|ne)$/).flatMap((argument) =>
    readsRoles(argument) ? childrenOf(argument).flatMap(textsIn) : [],
  );
  const asked = argumentsOf(root, /^_+user\.has\w*Roles?$/).flatMap(textsIn);
  return [...new Set([...ruled, ...compared, ...asked])];
}

export const knowsUsers = ({ root }: AppIndex): boolean =>
  childOf(root, 'auth') !== undefined || [...nodesIn(root)].some((node) => childOf(node, '_user'));
