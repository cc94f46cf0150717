import { InvalidInputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { either, flag, list, name, object } from '../base/schema/schema.js';
import { fitting } from '../base/values/shrink.js';
import { filesChangedSince } from '../project/git-changes.js';
import { selectForCaller } from './selection.js';
import { defineTool, directory } from './tool.js';

const ORDER = ['survived', 'killed', 'unreached'];

export const hardenJourneys = defineTool({
  name: 'lowdefy_harden',
  description:
    'Break the app in small ways, which may write wrong data. Get each break that no journey file notices.',
  effect: 'runs',
  schema: object({
    filter: either(name('Part of a journey name'), list(name(''))),
    paths: list(name('')),
    tags: either(name(''), list(name(''))),
    changed: flag(''),
    fix: flag('Find checks that would notice'),
    allowWrites: flag(''),
    directory,
  }),
  briefs: { directory: '', filter: '' },
  unlisted: ['tags', 'changed', 'allowWrites'],
  async run(
    { filter = [], paths = [], tags = [], changed, fix, allowWrites, directory },
    { engine, signal, progress },
  ) {
    const [{ harden }, { toJson }] = await Promise.all([
      import('../harden/harden.js'),
      import('../harden/reports/text.js'),
    ]);
    const project = engine.project(directory);
    const selection = selectForCaller(project, { paths, filters: [filter].flat(), tags: [tags].flat() });
    if (selection.files.length === 0)
      throw new InvalidInputError(`No journeys found in ${selection.directory}.`);
    const hardening = await harden(project, {
      ...{ selection, fix, allowWrites, signal },
      workingDirectory: project.directory,
      edited: changed ? filesChangedSince(project.directory, 'HEAD') : undefined,
      refusalToWrite: engine.flags.allowAuthoring
        ? undefined
        : 'the server was started without --allow-authoring',
      allowWritesName: 'allowWrites: true',
      onProgress: progress,
      onNote: progress,
    });
    signal.throwIfAborted();
    const { mutants: all, ...rest } = toJson(hardening, project.directory);
    const ordered = all.toSorted((one, other) => ORDER.indexOf(one.status) - ORDER.indexOf(other.status));
    const mutants = fitting(ordered, LIMITS.answerCharacters / 2);
    const note =
      mutants.length < all.length
        ? `${all.length - mutants.length} mutants are left out. Survivors come first.`
        : undefined;
    return { json: { ...rest, mutants, note } };
  },
});
