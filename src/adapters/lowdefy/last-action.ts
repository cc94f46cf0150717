/** Where the latest action began, kept for a failure to look back on. */

import { eventTarget, selfAndAncestors } from '../../page/dom.js';
import { allContexts, type LowdefyContext } from './page-object.js';

/** How long each page's event log was. */
let olderEvents = new Map<LowdefyContext, number>();
let pressed: Element | null = null;

function notePress(event: Event): void {
  pressed = eventTarget(event);
}

export function markAction(): void {
  pressed = null;
  window.addEventListener('pointerdown', notePress, true);
  olderEvents = new Map(allContexts().map((context) => [context, context.eventLog?.length ?? 0]));
}

/** How many entries of the page's event log came after the latest action began. */
export function eventsSinceAction(context: LowdefyContext): number {
  return (context.eventLog?.length ?? 0) - (olderEvents.get(context) ?? 0);
}

/** The innermost block that the latest action last pressed on. */
export function pressedBlockId(): string | undefined {
  return [...selfAndAncestors(pressed)]
    .find(({ id }) => String(id).startsWith('bl-'))
    ?.id.slice('bl-'.length);
}
