/** What is taken from the page at the end of a journey. An error here must not cost the verdict. */
import { tryArtifact } from '../capture/artifacts.js';
import { readStateExcerpt, type StateExcerpt } from '../capture/state-excerpt.js';
import type { Journey } from '../journey/schema.js';
import type { People } from './people.js';

const PICTURE_MS = 3000;

const canBeAsked = (people: People): boolean =>
  people.hasBegun && people.opensPages && !people.current.isNavigating;

export async function readFinalState(people: People, asked: Journey['state']): Promise<StateExcerpt> {
  const unreadable = asked === false ? {} : { state: null };
  return canBeAsked(people) ? readStateExcerpt(people.current, asked).catch(() => unreadable) : unreadable;
}

/** Returns the path; false when the page has hung or the folder cannot be written. */
export async function takeFailurePicture(
  people: People,
  path: string,
  unsaved: string[],
): Promise<string | false> {
  if (!canBeAsked(people)) return false;
  try {
    return (
      (await tryArtifact(
        path,
        await people.current.screenshot({ limitMs: PICTURE_MS, quick: true }),
        unsaved,
      )) && path
    );
  } catch {
    return false;
  }
}
