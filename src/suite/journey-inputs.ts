/** The files that belong to a journey, and not to the app. */

import { join } from 'node:path';
import { realPathOf } from '../base/paths.js';
import { baselinePath } from '../capture/baselines.js';
import { Checkpoints } from '../capture/checkpoints.js';
import { DATA_FOLDER, listDataSets } from '../data/data-set.js';
import type { JourneyFile, LoadedJourney } from '../journey/load.js';
import { mentionsInSteps } from '../journey/mentions.js';
import { findProjectFile, type Roots } from '../journey/project-files.js';

export function inputsOf(file: JourneyFile, { journey }: LoadedJourney, roots: Roots): string[] {
  const [configDirectory, journeysDirectory] = roots;
  const named = mentionsInSteps(journey.steps).flatMap(({ kind, name }) => {
    if (kind === 'baseline') return join(journeysDirectory, baselinePath(journey.name, name));
    const found = kind === 'file' ? findProjectFile(roots, name) : undefined;
    return found && 'path' in found ? found.path : [];
  });
  const { data, checkpoint } = journey;
  return [
    file.path,
    ...file.uses,
    ...named,
    ...(data === undefined
      ? []
      : (listDataSets(configDirectory).get(data) ?? []).map((name) =>
          join(configDirectory, DATA_FOLDER, name),
        )),
    ...(checkpoint === undefined ? [] : [new Checkpoints(journeysDirectory).pathOf(checkpoint)]),
  ].map(realPathOf);
}
