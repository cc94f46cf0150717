// Where this project's own scripts and tests get mongod. Set-up uses it, so it has no imports to install.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Where set-up installs conda-forge's package. */
export const MONGODB_PREFIX = fileURLToPath(new URL('../.out/mongodb', import.meta.url));

export const NO_MONGOD = 'there is no mongod on PATH, and micromamba has not installed one';

/** @type {(program: string, more?: string[]) => string | undefined} */
export const findProgram = (program, more = []) =>
  [...(process.env.PATH ?? '').split(delimiter), ...more]
    .map((folder) => join(folder, process.platform === 'win32' ? `${program}.exe` : program))
    .find((path) => existsSync(path));

export const findMongod = () =>
  findProgram('mongod', [join(MONGODB_PREFIX, 'bin'), join(MONGODB_PREFIX, 'Library', 'bin')]);

/** Undefined when what needs it is to be skipped, which it never is under CI. */
export function mongodUnlessSkipped() {
  const mongod = findMongod();
  if (!mongod && process.env.CI) throw new Error(`CI is set, so nothing is skipped, but ${NO_MONGOD}.`);
  return mongod;
}
