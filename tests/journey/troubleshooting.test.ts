import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasInOrder } from '../../dist/base/text/matching.js';
import { expect, test } from '../support/fixtures.js';

test('each message on the troubleshooting page is still in the source', () => {
  const lines = readdirSync('src', { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => readFileSync(join('src', file), 'utf8').split('\n'))
    .filter((line) => !/^\s*(\/\/|\/?\*)/.test(line));
  const page = readFileSync('docs/troubleshooting.md', 'utf8');
  const messages = Array.from(page.matchAll(/^\| `([^`]+)` \|/gm), ([, message]) => message);
  expect(messages.length).toBeGreaterThan(20);
  expect(messages.filter((message) => !lines.some((line) => hasInOrder(line, message.split('…'))))).toEqual(
    [],
  );
});
