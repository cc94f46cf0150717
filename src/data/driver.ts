import { createRequire } from 'node:module';
import { CannotRunError } from '../base/errors.js';

export type Driver = typeof import('mongodb');

/** The driver is an optional peer. Under `npx` we are not installed in the project, so it is looked for there too. */
export function loadDriver(configDirectory: string): Driver {
  for (const from of [import.meta.url, `${configDirectory}/`]) {
    const require = createRequire(from);
    let path: string;
    try {
      path = require.resolve('mongodb');
    } catch {
      continue;
    }
    return require(path);
  }
  throw new CannotRunError(
    'A data set needs the "mongodb" package, which is not installed. Run: npm install --save-dev mongodb@6',
  );
}
