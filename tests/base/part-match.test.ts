import { expect, test } from '@playwright/test';
import {
  describePartDifference,
  firstPartDifference,
  partMatches,
} from '../../dist/base/values/part-match.js';

const DAY = '2031-03-14T00:00:00.000Z';

test('an object matches by the keys that are given, and a list in length', () => {
  expect(partMatches({ a: [{ b: 1 }] }, { a: { '~arr': [{ b: 1, c: 2 }], '~k': 'x' }, d: 3 })).toBe(true);
  for (const [expected, actual] of [
    [[1], [1, 2]],
    [{ a: null }, {}],
    [{}, []],
    [{}, null],
    [1, '1'],
    [{ length: 1 }, [0]],
  ])
    expect(partMatches(expected, actual)).toBe(false);
});

test('a date equals any form of its moment, and text stays text', () => {
  for (const expected of [DAY, '2031-03-14', '2031-03-14T02:00+02:00', { '~d': DAY }, new Date(DAY)])
    expect(partMatches(expected, { '~d': Date.parse(DAY) })).toBe(true);
  expect(partMatches('2031-03-15', new Date(DAY))).toBe(false);
  expect(partMatches('2031-03-14', DAY)).toBe(false);
  expect(partMatches({ '~d': 'soon' }, { '~d': 'soon' })).toBe(false);
});

test('the first difference has its path', () => {
  expect(describePartDifference(firstPartDifference({ a: [{ b: [1] }] }, { a: [{ b: [] }] }))).toBe(
    'At "a.0.b": expected 1 item, found 0: [].',
  );
});
