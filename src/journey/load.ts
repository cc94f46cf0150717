import { checkSource } from './check-source.js';
import { readYaml } from './read-yaml.js';
import { fileJourneySchema, type Journey } from './schema.js';
import { type FileProblem, follow, type Position } from './source.js';

export interface LoadedJourney {
  journey: Journey & { name: string };
  at: Position;
  stepPositions: Position[];
}

/** A journey that cannot run, or a part of the file in which none could be made out. */
export interface InvalidJourney {
  name?: string;
  problems: FileProblem[];
}

export interface JourneyFile {
  path: string;
  /** As messages name it. */
  file: string;
  journeys: LoadedJourney[];
  invalid: InvalidJourney[];
}

export function loadJourneyFile(path: string, file: string): JourneyFile {
  const { documents, problems } = readYaml(path, file);
  const loaded: JourneyFile = {
    path,
    file,
    journeys: [],
    invalid: problems.length > 0 ? [{ problems }] : [],
  };
  for (const source of documents.flatMap((document) =>
    document.kind === 'list' ? document.items : [document],
  )) {
    const checked = checkSource(source, fileJourneySchema);
    const journey = checked.value as LoadedJourney['journey'];
    if (checked.problems.length > 0) {
      loaded.invalid.push({
        name: typeof journey?.name === 'string' ? journey.name : undefined,
        problems: checked.problems,
      });
    } else {
      const stepPositions = journey.steps.map((_, index) => follow(source, ['steps', index]).node.at);
      loaded.journeys.push({ journey, at: source.at, stepPositions });
    }
  }
  return loaded;
}
