import { validateJourney } from '../../dist/index.js';
import { expect, test } from '../support/doors.js';

const told = (more) =>
  validateJourney({ pageId: 'a', steps: [], ...more })
    .map(({ message }) => message)
    .join();
const refusal = (form) => `"${form}" is refused: it needs the inside of Lowdefy's server`;

test("journey keys that need Lowdefy's server are refused by name", () => {
  for (const key of ['stubs', 'pathParams']) expect(told({ [key]: {} })).toContain(refusal(key));
});

test("steps that need Lowdefy's server are refused by name", () => {
  for (const key of ['control', 'webhook', 'hold', 'release'])
    expect(told({ steps: [{ [key]: {} }] })).toContain(refusal(key));
});

test("expectations that need Lowdefy's server are refused by name", () => {
  for (const key of ['sunk'])
    expect(told({ steps: [{ expect: { [key]: {} } }] })).toContain(refusal(`expect.${key}`));
});

test('a user given by name is refused without data', () => {
  expect(told({ user: 'alice' })).toContain('the journey has no "data"');
});

test("a recorder's placeholder is refused", () => {
  expect(told({ steps: [{ select: { blockId: 'a', value: 'b', from: 'shape' } }] })).toContain(
    'marks a placeholder',
  );
});

test('a misspelt person is refused', () => {
  expect(told({ people: { guest: 'none' }, steps: [{ as: 'geust' }] })).toBe(
    '"geust" is not in "people". Nearest: guest.',
  );
});

test('a journey key with an impossible value is refused', () => {
  for (const wrong of [
    { now: '2031-02-30' },
    { timezone: 'Mars/Base' },
    { locale: 'en_GB' },
    { colorScheme: 'blue' },
    { viewport: { width: 1 } },
    { tags: 'a' },
    { serial: 1 },
  ])
    expect(told(wrong)).not.toBe('');
});

test('keys that only describe a journey are accepted', () => {
  expect(
    told({ tags: ['a'], description: 'b', evidence: { c: 1 }, variant: 'd', deprecated: true, serial: true }),
  ).toBe('');
});
