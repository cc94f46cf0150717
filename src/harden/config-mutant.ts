import type { Person } from '../browser/person.js';
import { type ConfigMutation, keyOfMutation } from '../protocol/mutation.js';
import { Mutant, type Place, type Victim } from './mutant.js';
import type { Subject } from './subject.js';

function namesOf({ kind, ref: { blockId, requestId, path = [] } }: ConfigMutation): string[] {
  if (kind === 'change-state') return [path.slice(1).join('.')];
  if (kind !== 'drop-payload-key') return [blockId ?? requestId ?? ''];
  const key = path.slice(path.indexOf('payload') + 1).join('.');
  return [`${requestId}.${key}`, requestId ?? key];
}

/** One edit to the config. In a shared file, it breaks every page that uses the file. */
export class ConfigMutant extends Mutant {
  private readonly byKey = new Map<string, ConfigMutation>();

  constructor(first: ConfigMutation, place: Place, change: string) {
    const { pageId, blockId, requestId, eventName } = first.ref;
    super(first.kind, change, place, namesOf(first), JSON.stringify([pageId, blockId, requestId, eventName]));
  }

  get mutations(): ConfigMutation[] {
    return [...this.byKey.values()];
  }

  add(mutation: ConfigMutation): void {
    this.byKey.set(keyOfMutation(mutation), mutation);
  }

  pointIn({ reach }: Subject): number | undefined {
    const points = this.mutations.flatMap((mutation) => reach.stepReaching(mutation) ?? []);
    return points.length > 0 ? Math.min(...points) : undefined;
  }

  prepare({ onHarm }: Victim): (person: Person) => Promise<void> {
    return (person) => person.mutatePages([...this.byKey.keys()], onHarm);
  }

  isOnPage(pageId: string): boolean {
    return this.mutations.some(({ ref }) => ref.pageId === pageId);
  }

  /** A validation that refuses nothing is as good as skipped already. */
  override isWorthARun({ reach, steps }: Subject): boolean {
    return (
      this.mutations.some((mutation) => !mutation.validation || reach.hasRefused(mutation)) ||
      steps.some((step) => 'expect' in step && this.isNamedIn(JSON.stringify(step)))
    );
  }

  override isReliedOnBy({ reach }: Subject): boolean {
    const takesBlock = ['drop-block', 'flip-visible', 'flip-disabled'].includes(this.kind);
    return this.mutations.some((mutation) => {
      const { pageId, blockId } = mutation.ref;
      if (mutation.validation) return reach.hasRefused(mutation);
      return takesBlock && reach.stepOf('touched', { pageId, blockId }) !== undefined;
    });
  }

  /** Other input would show that a validation is gone. */
  override isHeldAgainst(): boolean {
    return this.mutations.some(
      ({ kind, validation }) => validation && (kind !== 'skip-validate' || validation.blockIds.length > 0),
    );
  }
}
