/** What checks could see on a page. */

import { shapeOf } from '../../authoring/loosen.js';
import { escapePattern } from '../../base/text/matching.js';
import { groupBy } from '../../base/values/group-by.js';
import { joinPath } from '../../base/values/path.js';
import { isRecord, type Json } from '../../base/values/plain.js';
import { shows, targetOfText } from '../../changes/sight-changes.js';
import { writtenId } from '../../lowdefy/mutations/reach.js';
import type { PageActivity } from '../../protocol/mutation.js';
import { type Scene, type SceneText, TOO_LARGE } from '../../protocol/scene.js';
import type { InputOffer, Offer } from '../../protocol/survey.js';
import type { Target } from '../../protocol/target.js';
import { check, type Fact, keyOf } from './fact.js';

export interface Look {
  scene: Scene;
  title: string;
  /** The values of its progress bars, meters and sliders. */
  gauges: string[];
  offers: Offer[];
  activity: { documentId: number; pages: PageActivity[] };
}

const MOST_OPTIONS = 12;

/** An id in the query is another in each run, so the address is also known without it. */
function addressFacts(url: string): Fact[] {
  if (!url.startsWith('http')) return [];
  const { pathname, search, hash } = new URL(url);
  const whole = pathname + search + hash;
  const beforeId = /^.*?[/=](?=[^/=&]*\d)/.exec(whole)?.[0] ?? pathname;
  const factOf = (name: string, text: string, isWhole: boolean): Fact => ({
    kind: isWhole ? 'address' : 'addressStart',
    key: keyOf('address', name),
    value: text,
    pins: [
      ...(text === '/' ? [] : [check({ url: { contains: text } })]),
      ...(isWhole ? [check({ url: { matches: `//[^/]+${escapePattern(text)}$` } })] : []),
    ],
  });
  return [factOf('whole', whole, true), factOf('start', beforeId, false), factOf('path', pathname, false)];
}

function blockFacts({ blocks }: Scene): Fact[] {
  return blocks.flatMap(({ id, rows }): Fact[] => {
    const presence: Fact = {
      kind: 'block',
      key: keyOf('block', id),
      about: id,
      pins: [check({ visible: id })],
      novelty: { group: keyOf('block', writtenId(id)), bans: [check({ hidden: id })] },
    };
    if (rows === undefined) return [presence];
    const pins = [check({ rows: { blockId: id, count: rows } })];
    return [presence, { kind: 'rows', key: keyOf('rows', id), value: rows, about: id, pins }];
  });
}

export function textFact(seen: SceneText): Fact {
  const { text, blockId, isCut, isShared, kind } = seen;
  const isNotice = kind === 'notice';
  const sought = { ...(blockId !== undefined && !isNotice && { blockId }), ...targetOfText(seen) };
  const isLabel = kind === 'control' || isShared;
  return {
    kind: isNotice || kind === 'complaint' ? kind : isLabel ? 'label' : 'text',
    key: keyOf('text', blockId, text),
    about: blockId,
    shown: { text, blockId, isPart: isCut },
    pins: [isNotice ? check({ visible: sought }) : shows(seen), check({ visible: sought })],
    novelty: {
      group: keyOf('text', writtenId(blockId), isNotice),
      likeness: keyOf('text', blockId, shapeOf(text)),
      bans: [check(isNotice ? { never: sought } : { hidden: sought })],
    },
  };
}

function textFacts(texts: SceneText[]): Fact[] {
  return [...groupBy(texts, ({ blockId, text }) => keyOf(blockId, text)).values()].flatMap((alike) => {
    const seen = alike[0] as SceneText;
    const { blockId, text, kind } = seen;
    const equals = alike.length;
    const pins = [
      check({ count: { ...(blockId !== undefined && { blockId }), ...targetOfText(seen), equals } }),
    ];
    const copies: Fact = { kind: 'copies', key: keyOf('copies', blockId, text), value: equals, pins };
    return kind === 'notice' ? textFact(seen) : [textFact(seen), copies];
  });
}

function inputFacts(offer: InputOffer, target: Target): Fact[] {
  const { key, blockId: about, held, kind } = offer;
  if (kind === 'upload') return [];
  const equals = kind === 'tick' ? held.length > 0 : held.length > 1 ? held : (held[0] ?? '');
  const options = kind === 'choice' ? (offer.options ?? []) : [];
  const listed: Fact = {
    kind: 'options',
    key: keyOf('options', key),
    value: options,
    about,
    pins: options.length > MOST_OPTIONS ? [] : [check({ options: { ...target, equals: options } })],
  };
  return [
    {
      kind: 'input',
      key: keyOf('input', key),
      value: held,
      about,
      pins: [check({ value: { ...target, equals } })],
    },
    ...(options.length > 0 ? [listed] : []),
  ];
}

function controlFacts(offers: Offer[]): Fact[] {
  const byBlock = groupBy(offers, ({ blockId }) => blockId);
  return offers.flatMap((offer): Fact[] => {
    const { key, name, blockId, kind, isDisabled = false, isInRow } = offer;
    const isWholeBlock = blockId !== undefined && (kind !== 'press' || byBlock.get(blockId)?.length === 1);
    if (!isWholeBlock && (name === '' || isInRow)) return [];
    const target: Target = isWholeBlock
      ? { blockId }
      : {
          ...(blockId !== undefined && { blockId }),
          ...(kind === 'press' ? { text: name } : { label: name }),
        };
    const short = isWholeBlock ? blockId : target;
    const usability: Fact = {
      kind: 'disabled',
      key: keyOf('disabled', key),
      value: isDisabled,
      about: blockId,
      pins: [check(isDisabled ? { disabled: short } : { enabled: short })],
    };
    return [usability, ...(offer.kind === 'press' ? [] : inputFacts(offer, target))];
  });
}

const propertyFacts = ({ computed }: PageActivity): Fact[] =>
  computed.map(({ blockId, path, value }) => ({
    kind: 'property',
    key: keyOf('property', blockId, path),
    value,
    about: blockId,
    pins: [check({ property: { blockId, path: joinPath(path), equals: value } })],
  }));

/** A missing path reads as null, here as in the check. */
function stateFacts(value: Json = null, keys: string[] = []): Fact[] {
  const path = joinPath(keys);
  if (isRecord(value))
    return Object.entries(value).flatMap(([key, child]) =>
      stateFacts(child as Json, [...keys, key === TOO_LARGE ? 'length' : key]),
    );
  const key = keyOf('state', path);
  const pins = [check({ state: { path, equals: value } })];
  const novelty = { group: keyOf('state', keys[0]), bans: [check({ state: { path, equals: null } })] };
  return value === null ? [] : [{ kind: 'state', key, value, about: path, pins, novelty }];
}

export function pageFacts({ scene, title, gauges, offers, activity }: Look): Fact[] {
  return [
    ...addressFacts(scene.url),
    {
      kind: 'title',
      key: keyOf('title'),
      value: title,
      pins: title ? [check({ title: { equals: title } })] : [],
    },
    { kind: 'input', key: keyOf('gauges'), value: gauges, pins: [] },
    ...blockFacts(scene),
    ...textFacts(scene.texts),
    ...controlFacts(offers),
    ...activity.pages.flatMap(propertyFacts),
    ...stateFacts(scene.state),
  ];
}
