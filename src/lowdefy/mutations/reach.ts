/** Which parts of the config one journey reaches, and at which step. In doubt, it reaches a part. */
import type { ConfigRef } from '../../protocol/config-ref.js';
import type { ConfigMutation, PageActivity } from '../../protocol/mutation.js';
import type { Scene } from '../../protocol/scene.js';

/** `lost`: input landed in the block, and the document was left before we could read what that set off. */
type Mark =
  | 'served'
  | 'read'
  | 'live'
  | 'seen'
  | 'complaint'
  | 'touched'
  | 'lost'
  | 'called'
  | 'event'
  | 'running'
  | 'ok'
  | 'skipped'
  | 'failed';

export interface Touch {
  step: number;
  pageId: string;
  blockId: string;
}

/** With `$` for each index of a list. */
export const writtenId = (id = ''): string => id.replace(/(?<=\.)\d+(?=\.|$)/g, '$');

const keyOf = (mark: Mark, { pageId, blockId, eventName, actionId, requestId }: ConfigRef): string =>
  JSON.stringify([mark, pageId, writtenId(blockId), eventName, actionId, requestId]);

const earliest = (steps: (number | undefined)[]): number | undefined =>
  steps.filter((step) => step !== undefined).sort((one, other) => one - other)[0];

export class Reach {
  /** How many steps that act have begun. It is 0 while the first page opens. */
  step = 0;
  readonly touches: Touch[] = [];
  private readonly firstSteps = new Map<string, number>();
  private readonly documents = new Map<string, number>();
  private touchesRead = 0;

  /** Call it before each run. What earlier runs reached stays. */
  begin(): void {
    this.step = 0;
    this.touchesRead = this.touches.length = 0;
    this.documents.clear();
  }

  note(mark: Mark, ref: ConfigRef): void {
    const key = keyOf(mark, ref);
    this.firstSteps.set(key, Math.min(this.firstSteps.get(key) ?? this.step, this.step));
  }

  noteTouch(pageId: string, blockId: string): void {
    this.touches.push({ step: this.step, pageId, blockId });
    this.note('touched', { pageId, blockId });
  }

  noteLook(
    person: string,
    scene: Scene,
    { documentId, pages }: { documentId: number; pages: PageActivity[] },
  ): void {
    if (this.documents.get(person) !== documentId)
      for (const { pageId, blockId } of this.touches.slice(this.touchesRead))
        this.note('lost', { pageId, blockId });
    this.documents.set(person, documentId);
    this.touchesRead = this.touches.length;
    for (const { pageId, isShown, liveIds, events } of pages) {
      this.note('read', { pageId });
      for (const blockId of liveIds) this.note('live', { pageId, blockId });
      for (const { blockId, eventName, actions } of events) {
        this.note('event', { pageId, blockId });
        if (!actions) this.note('running', { pageId, blockId, eventName });
        for (const [actionId, outcome] of Object.entries(actions ?? {}))
          this.note(outcome, { pageId, blockId, eventName, actionId });
      }
      if (!isShown) continue;
      for (const { id } of scene.blocks) this.note('seen', { pageId, blockId: id });
      for (const { kind, blockId } of scene.texts)
        if (kind === 'complaint') this.note('complaint', { pageId, blockId });
    }
  }

  stepOf(mark: Mark, ref: ConfigRef): number | undefined {
    return this.firstSteps.get(keyOf(mark, ref));
  }

  /** Undefined when the journey never gets there. */
  stepReaching({ kind, ref, block, validation }: ConfigMutation): number | undefined {
    const { pageId, blockId, requestId, actionId, path: [key] = [] } = ref;
    const of = (mark: Mark, id = blockId): number | undefined => this.stepOf(mark, { pageId, blockId: id });
    if (requestId !== undefined) return this.stepOf('called', { pageId, requestId });
    if (actionId !== undefined) return this.stepRunning(ref, { orSkipping: key === 'skip' });
    if (validation) {
      const checked =
        of('live') === undefined ? [] : validation.actions.map((each) => this.stepRunning(each));
      return earliest([...checked, of('complaint')]);
    }
    if (block?.parentId === undefined) return of('live');
    if (key === 'visible') return of('live', block.parentId);
    // A block that shows messages has no box of its own.
    const mayBeUnseen = block.isCalled || (kind === 'swap-if' && key !== 'properties');
    return earliest([of('seen'), of('touched'), of('event'), mayBeUnseen ? of('live') : undefined]);
  }

  /** Whether a validation of the mutation's has refused something. One that has not is as good as skipped already. */
  hasRefused({ kind, ref: { pageId, blockId }, validation }: ConfigMutation): boolean {
    const { actions = [], blockIds = [] } = validation ?? {};
    const complains = (id?: string): boolean =>
      this.stepOf('complaint', { pageId, blockId: id }) !== undefined;
    const hasFailed = actions.some((action) => this.stepOf('failed', action) !== undefined);
    if (kind === 'skip-validate') return hasFailed || blockIds.some(complains);
    // An input on another tab complains unseen.
    return complains(blockId) || (hasFailed && this.stepOf('seen', { pageId, blockId }) === undefined);
  }

  stepRunning(ref: ConfigRef, { orSkipping = false } = {}): number | undefined {
    const { pageId, blockId, eventName, actionId } = ref;
    const action = { pageId, blockId, eventName, actionId };
    // A page that is left as it opens may never be read.
    const isUnread = blockId === pageId && this.stepOf('read', { pageId }) === undefined;
    return earliest([
      this.stepOf('ok', action),
      this.stepOf('failed', action),
      orSkipping ? this.stepOf('skipped', action) : undefined,
      this.stepOf('running', { pageId, blockId, eventName }),
      this.stepOf('lost', { pageId, blockId }),
      isUnread ? this.stepOf('served', { pageId }) : undefined,
    ]);
  }
}
