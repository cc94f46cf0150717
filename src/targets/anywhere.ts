/** Makes a function of the toolkit run in whichever document its target is in. Its other arguments and its result must be data. */

import { focusedElement } from '../page/dom.js';
import { isInFrame } from '../page/frame-channel.js';
import { callFrame, describeFrame, isFrame, readFrames, reportOf, shownFrames } from '../page/frames.js';
import { Miss, Unanswerable } from '../page/miss.js';
import { forgetLastLook, type Operation, type Plan } from '../page/operation.js';
import type { Target } from '../protocol/target.js';
import { Elsewhere, relay, resultOf } from './frame-relay.js';
import { framesFor, type InFrame } from './frame-scope.js';
import {
  explainWithFrames,
  frameWithPlace,
  matchCount,
  type Purpose,
  survey,
  tieAcrossFrames,
  whereIs,
} from './frame-search.js';

type OnTarget<Given extends unknown[], Result> = (target: Target, ...given: [...Given, Operation]) => Result;

/** The functions of the toolkit that a frame runs for the document around it. */
export const RUN_IN_FRAMES = new Set<string>();

const split = (given: unknown[]): [data: unknown[], Operation] => [
  given.slice(0, -1),
  given.at(-1) as Operation,
];

const hasFrames = (): boolean => shownFrames().length > 0;

export async function checkInFrame<T>(
  { frame, target }: InFrame,
  name: string,
  data: unknown[],
  operation: Operation,
): Promise<T | Miss> {
  const answer = await callFrame<T>(frame, name, [target, ...data], operation.terms);
  return answer
    ? resultOf(answer, operation)
    : new Unanswerable(() => `${describeFrame(frame)} cannot be read`);
}

/** `name` is the function's own in the toolkit. For the purpose `sight`, it is enough that one document's match passes, unless `isOfEach`. */
export function checkAnywhere<Given extends unknown[], Result>(
  name: string,
  purpose: Purpose,
  check: OnTarget<Given, Promise<Result | Miss>>,
  { isOfEach = false } = {},
): OnTarget<Given, Promise<Result | Miss>> {
  RUN_IN_FRAMES.add(name);
  return async (target, ...given) => {
    if (!hasFrames()) return check(target, ...given);
    const [data, operation] = split(given);
    operation.onMiss = async (miss) =>
      operation.expired ? explainWithFrames(miss, target, purpose, operation) : miss;
    const found = await whereIs(target, purpose, operation);
    const first = found.chosen ?? frameWithPlace(target, found);
    const result = await (first
      ? checkInFrame<Result>(first, name, data, operation)
      : check(target, ...given));
    const tie = tieAcrossFrames(target, found);
    if (tie && purpose !== 'sight') operation.notice(tie);
    const others = tie && purpose === 'sight' && result instanceof Miss !== isOfEach ? found.frames : [];
    for (const place of others.filter(({ frame }) => frame !== first?.frame)) {
      const other = await checkInFrame<Result>(place, name, data, operation);
      if (other instanceof Miss === isOfEach) return other;
    }
    return result;
  };
}

/** Further targets of an action, as the frame knows them. */
function asKnownIn(frame: Element, targets: Target[], operation: Operation): Promise<Target[]> {
  const inFrame = async (target: Target): Promise<Target> =>
    (await framesFor(target, operation)).find((place) => place.frame === frame)?.target ?? target;
  return Promise.all(targets.map(inFrame));
}

/**
 * `name` is the function's own in the toolkit. `isCheck`: the plan only reads, so its input is no new action.
 * `takesTargets`: its other arguments are targets too, in the same document as the first.
 */
export function actAnywhere<Given extends unknown[]>(
  name: string,
  purpose: Purpose,
  plan: OnTarget<Given, Plan>,
  { isCheck = false, takesTargets = false } = {},
): OnTarget<Given, Plan> {
  RUN_IN_FRAMES.add(name);
  return async function* (target, ...given) {
    const [data, operation] = split(given);
    if (isCheck) operation.joinLastAction();
    const hovered = new WeakSet<Element>();
    let toHover: InFrame | undefined;

    const lookElsewhere = async (miss: Miss): Promise<Miss> => {
      if (operation.expired) return hasFrames() ? explainWithFrames(miss, target, purpose, operation) : miss;
      if (hasFrames()) {
        const { chosen, frames } = await whereIs(target, purpose, operation);
        toHover = frames.find(({ frame, mayShowOnHover }) => mayShowOnHover && !hovered.has(frame));
        if (chosen ?? toHover) throw new Elsewhere();
      }
      if (isInFrame && (await survey(target, purpose, operation)).matches === 0) throw new Elsewhere();
      return miss;
    };

    for (;;) {
      const found = hasFrames() ? await whereIs(target, purpose, operation) : undefined;
      const place = found?.chosen ?? toHover;
      let tie = found && tieAcrossFrames(target, found);
      if (toHover) hovered.add(toHover.frame);
      toHover = undefined;
      operation.onMiss = place ? undefined : lookElsewhere;
      const sent = place && takesTargets ? await asKnownIn(place.frame, data as Target[], operation) : data;
      const moves = place
        ? relay(place.frame, name, [place.target, ...sent], operation)
        : plan(target, ...given);
      try {
        let next = await moves.next();
        for (; !next.done; next = await moves.next()) {
          if (next.value.kind !== 'hover') {
            if (tie) operation.notice(tie);
            [tie, operation.onMiss] = [undefined, undefined];
          }
          yield next.value;
        }
        if (next.value !== false) return;
      } catch (error) {
        if (!(error instanceof Elsewhere)) throw error;
        const isBelow = hasFrames() && matchCount(await whereIs(target, purpose, operation)) > 0;
        if (isInFrame && !toHover && !isBelow) throw error;
      } finally {
        operation.onMiss = undefined;
        await moves.return(undefined as never);
      }
      if (place) await operation.retry(new Miss(() => `it did not stay in ${describeFrame(place.frame)}`));
      forgetLastLook();
    }
  };
}

/** For a plan that has no target, and goes where the focus is. */
export function actAtFocus<Given extends unknown[]>(
  name: string,
  plan: (...given: [...Given, Operation]) => Plan,
): (...given: [...Given, Operation]) => Plan {
  RUN_IN_FRAMES.add(name);
  return async function* (...given) {
    const [data, operation] = split(given);
    const focused = focusedElement();
    if (isFrame(focused)) {
      await readFrames();
      if (reportOf(focused) && (yield* relay(focused, name, data, operation, { needsSight: false }))) return;
    }
    yield* plan(...given);
  };
}
