/** Whether the next action changes anything. What the page does by itself, or to any pointer, does not count. */
import { toJsonText, toPlain } from '../base/values/plain.js';
import { BACKGROUND, type Cause, currentCause, latestAction, watchCauses } from './causes.js';
import { childrenOf, isElement, isTag, observePage, parentOf, queryAll } from './dom.js';
import { requestsBegun } from './network.js';
import { liveState } from './state.js';
import { closestWith, hasTrait, selectorFor } from './traits.js';

/** Attributes and classes that follow the pointer or the focus. */
const PASSING = /focus|hover|wave|animating|ripple|tooltip-open|aria-describedby/i;

const LEAVING_FOCUS = /^(blur|focusout)$/;

/** What the DOM does not show. */
function hiddenData(): string {
  const fields = queryAll<HTMLInputElement>('input, textarea, select').map(({ value, checked }) => [
    value,
    checked,
  ]);
  const attempt = (read: () => unknown): unknown => {
    try {
      return toPlain(read());
    } catch {
      return null;
    }
  };
  return toJsonText([
    location.href,
    fields,
    attempt(liveState),
    attempt(() => [document.cookie, localStorage, sessionStorage]),
    document.title,
    queryAll(':popover-open').length,
  ]);
}

function isDecoration(node: Node): boolean {
  const element = isElement(node) ? node : parentOf(node);
  if (!element) return false;
  if (closestWith(element, 'decoration')) return true;
  const [only, second] = childrenOf(element);
  return only !== undefined && !second && !element.textContent && hasTrait(only, 'decoration');
}

const withoutPassing = (value: string | null): string =>
  (value ?? '')
    .split(/\s+/)
    .filter((word) => word && !PASSING.test(word))
    .sort()
    .join(' ');

/** A change that was undone again does not count. */
function leftAChange(records: MutationRecord[]): boolean {
  const firstValues = new Map<Node, Map<string | null, string | null>>();
  const balance = new Map<string, number>();
  for (const { type, target, attributeName, oldValue, addedNodes, removedNodes } of records) {
    if (isDecoration(target) || PASSING.test(attributeName ?? '')) continue;
    const firsts = firstValues.get(target) ?? new Map();
    if (type !== 'childList' && !firsts.has(attributeName))
      firstValues.set(target, firsts.set(attributeName, oldValue));
    for (const [nodes, change] of [
      [addedNodes, 1],
      [removedNodes, -1],
    ] as const) {
      for (const node of nodes) {
        const isHolder = isTag(node, 'div') && !node.className && !node.textContent;
        if (isHolder || (isElement(node) && node.matches(selectorFor('decoration', 'decorationHolder'))))
          continue;
        const markup = isElement(node) ? node.outerHTML : (node.textContent ?? '');
        balance.set(markup, (balance.get(markup) ?? 0) + change);
      }
    }
  }
  const differs = (node: Node, name: string | null, first: string | null): boolean => {
    const now = name === null ? node.textContent : (node as Element).getAttribute(name);
    return (
      node.isConnected &&
      (name === 'class' || name === 'style' ? withoutPassing(now) !== withoutPassing(first) : now !== first)
    );
  };
  return (
    [...balance.values()].some(Boolean) ||
    [...firstValues].some(([node, firsts]) => [...firsts].some(([name, first]) => differs(node, name, first)))
  );
}

let watch: { hadEffect(): boolean; stop(): void } | undefined;

export function watchEffects(): void {
  watch?.stop();
  const earlier = latestAction();
  const isOurs = (cause: Cause): boolean => cause !== BACKGROUND && cause.action > earlier;
  const records: MutationRecord[] = [];
  const observer = new MutationObserver(
    (batch) =>
      isOurs(currentCause()) && !LEAVING_FOCUS.test(window.event?.type ?? '') && records.push(...batch),
  );
  observePage(observer, {
    childList: true,
    attributeOldValue: true,
    characterDataOldValue: true,
  });

  // Data has no observer, so it is compared whenever other code takes over, and put down to the code before.
  let data = hiddenData();
  let ours = false;
  let changed = false;
  const takeOver = (next: boolean): void => {
    const now = changed ? data : hiddenData();
    changed ||= ours && now !== data;
    [data, ours] = [now, next];
  };
  const listening = new AbortController();
  for (const type of [
    'pointermove',
    'pointerdown',
    'pointerup',
    'keydown',
    'beforeinput',
    'input',
    'popstate',
  ]) {
    window.addEventListener(type, () => takeOver(latestAction() > earlier), {
      capture: true,
      signal: listening.signal,
    });
  }
  // What our scroll and the pointer's arrival did is not the press's doing.
  const forgetApproach = (): void => {
    records.length = 0;
  };
  window.addEventListener('pointerdown', forgetApproach, {
    capture: true,
    once: true,
    signal: listening.signal,
  });
  watchCauses((cause) => takeOver(isOurs(cause)));
  watch = {
    hadEffect() {
      takeOver(ours);
      return changed || requestsBegun.byAction > earlier || leftAChange(records);
    },
    stop() {
      observer.disconnect();
      listening.abort();
      watchCauses(undefined);
    },
  };
}

/** What happens from here on is not the action's doing. */
export function closeEffects(): void {
  if (!watch) return;
  const had = watch.hadEffect();
  watch.stop();
  watch = { hadEffect: () => had, stop() {} };
}

/** A document that is not being watched is a new one, which is a change if the action brought it. */
export function hadEffect(actionNavigated: boolean): boolean {
  const had = watch?.hadEffect() ?? actionNavigated;
  if (had) watch?.stop();
  return had;
}
