/** All the mutants that are known so far, each with its place. */

import { resolve } from 'node:path';
import { childOf } from '../base/yaml/expand.js';
import type { Position } from '../base/yaml/source.js';
import { findItem } from '../lowdefy/causes/places.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import { locateMutation, mutationsOfWritten } from '../lowdefy/mutations/page-mutations.js';
import type { ConfigMutation } from '../protocol/mutation.js';
import { CALL_CHANGES, CallMutant, type CallMutantKind, canBreak } from './calls/call-mutant.js';
import type { CallUse } from './calls/call-tap.js';
import { ConfigMutant } from './config-mutant.js';
import type { Mutant, Place } from './mutant.js';
import { indexOfPoint } from './points.js';
import type { Subject } from './subject.js';

/** Where the names of the app's files, and of the journeys' files, start. */
interface Folders {
  app: string;
  journeys: string;
}

const placeIn = (folder: string, { file, line, column }: Position): Place => ({
  path: resolve(folder, file),
  line,
  column,
});

export class Catalogue {
  private readonly byIdentity = new Map<string, Mutant>();
  private readonly pages = new Set<string>();
  private readonly finders = new Map<Mutant, () => Place>();

  constructor(
    private readonly index: AppIndex | undefined,
    private readonly folders: Folders,
  ) {}

  /** In the order of their places. */
  get mutants(): Mutant[] {
    return [...this.byIdentity.values()].sort(
      ({ place: one }, { place: other }) => one.path.localeCompare(other.path, 'en') || one.line - other.line,
    );
  }

  /** Those of the pages that it opened, and of the calls that it made. */
  addReachedBy(subject: Subject): void {
    for (const [pageId, mutations] of subject.mutations) {
      this.pages.add(pageId);
      for (const mutation of mutations) this.addMutation(mutation, subject);
    }
    for (const use of subject.calls.values())
      for (const kind of Object.keys(CALL_CHANGES) as CallMutantKind[]) {
        const identity = `${kind} ${use.site.key}`;
        if (!canBreak(kind, use) || this.byIdentity.has(identity)) continue;
        const find = (): Place => this.placeOfCall(use, subject);
        this.add(identity, new CallMutant(kind, use.site, find()), find);
      }
  }

  addUnopenedPages(): void {
    for (const page of this.index?.pages.values() ?? [])
      if (!this.pages.has(page.id))
        for (const mutation of mutationsOfWritten(page)) this.addMutation(mutation);
  }

  /** Checks that are added to a journey move its steps down. */
  findPlacesAgain(): void {
    for (const [mutant, find] of this.finders) mutant.place = find();
  }

  private add(identity: string, mutant: Mutant, find: () => Place): Mutant {
    this.byIdentity.set(identity, mutant);
    this.finders.set(mutant, find);
    return mutant;
  }

  /** With no config to read, its place is the step that opened its page. */
  private addMutation(mutation: ConfigMutation, subject?: Subject): void {
    const { pageId } = mutation.ref;
    const at = locateMutation(this.index, mutation);
    const find = at
      ? (): Place => placeIn(this.folders.app, at)
      : subject && ((): Place => this.placeOfPoint(subject, subject.reach.stepOf('served', { pageId })));
    if (!find) return;
    const change = at ? mutation.change : `${mutation.change}, on page \`${pageId}\``;
    const identity = JSON.stringify([change, at ? find() : mutation.twin]);
    const mutant =
      this.byIdentity.get(identity) ?? this.add(identity, new ConfigMutant(mutation, find(), change), find);
    if (mutant instanceof ConfigMutant) mutant.add(mutation);
  }

  /** A template may make many requests, and each has its id from a line of its own. */
  private placeOfCall({ site: { ref }, point }: CallUse, subject: Subject): Place {
    const id = ref && childOf(findItem(this.index, ref)?.node, 'id');
    return id ? placeIn(this.folders.app, id.at) : this.placeOfPoint(subject, point);
  }

  private placeOfPoint({ loaded, steps }: Subject, point = 0): Place {
    const path = point === 0 ? ['pageId'] : ['steps', indexOfPoint(steps, point - 1)];
    return placeIn(this.folders.journeys, loaded.placeOf(path));
  }
}
