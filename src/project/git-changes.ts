import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { InvalidInputError } from '../base/errors.js';
import { firstLine, quote } from '../base/text/wording.js';

/** The files of the checkout that differ from `ref`: committed since, staged, edited, deleted, or new and not ignored. */
export function filesChangedSince(directory: string, ref: string): string[] {
  const git = (cwd: string, fault: string, ...args: string[]): string => {
    const { status, stdout, stderr, error } = spawnSync('git', args, {
      cwd,
      encoding: 'utf8',
      windowsHide: true,
      maxBuffer: 2 ** 28,
    });
    if (status === 0) return stdout;
    throw new InvalidInputError(`${fault} (${firstLine(error?.message ?? stderr)}).`);
  };
  const root = git(
    directory,
    `Finding what has changed needs git, and a repository at ${directory}`,
    'rev-parse',
    '--show-toplevel',
  ).replace(/\n$/, '');
  const unknown = `${quote(ref)} is no commit, branch or tag of this repository. Paths of journeys go before --changed`;
  const commit = git(root, unknown, 'rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`).trim();
  const listed = [
    ['diff', '--name-only', '--no-renames', '--no-relative', '--ignore-submodules=none', '-z', commit, '--'],
    ['ls-files', '--others', '--exclude-standard', '-z'],
  ].flatMap((args) => git(root, 'git could not list the changes', ...args).split('\0'));
  return listed.filter(Boolean).map((name) => resolve(root, name));
}
