import { createRequire } from 'node:module';
import { childOf, textOf } from '../../base/yaml/expand.js';
import type { Source } from '../../base/yaml/source.js';
import { childrenOf, holdsComputed, isComputed } from './computed.js';

/** Who may open a page. A list holds the roles of which they need one. */
export type Access = 'anybody' | 'signed in' | 'unknown' | string[];

/** From Lowdefy 5 on, a rule may be a pattern, which it matches with this same library. */
function fits(pageId: string, rule = ''): boolean {
  if (!/[*?!{[(]/.test(rule)) return rule === pageId;
  const picomatch: { isMatch(text: string, pattern: string): boolean } = createRequire(import.meta.url)(
    'picomatch',
  );
  return picomatch.isMatch(pageId, rule);
}

export function accessOf(root: Source, pageId: string): Access {
  const auth = childOf(root, 'auth');
  const rules = childOf(auth, 'pages');
  if (isComputed(auth) || holdsComputed(rules)) return 'unknown';
  const [open, closed, roles] = ['public', 'protected', 'roles'].map((key) => childOf(rules, key));
  const names = (list?: Source): boolean => childrenOf(list).some((entry) => fits(pageId, textOf(entry)));
  const needed =
    roles?.kind === 'map'
      ? [...roles.entries].filter(([, { node }]) => names(node)).map(([role]) => role)
      : [];
  if (needed.length > 0) return needed;
  const isProtected = open?.kind === 'list' ? !names(open) : textOf(closed) === 'true' || names(closed);
  return isProtected ? 'signed in' : 'anybody';
}
