import { join } from 'node:path';
import { InvalidInputError } from '../base/errors.js';
import { anything, flag, name, object, record } from '../base/schema/schema.js';
import { quote } from '../base/text/wording.js';
import { fileName } from '../capture/artifacts.js';
import { assertMayWrite, writeInside } from '../capture/own-files.js';
import { readInline } from '../journey/inline.js';
import { mentionsOf } from '../journey/mentions.js';
import { fileJourneySchema, type Journey, journeyKeys } from '../journey/schema.js';
import { toYaml } from '../journey/to-yaml.js';
import { withUniques } from '../journey/unique.js';
import type { LiveJourney } from '../project/live-journey.js';
import { defineTool, directory } from './tool.js';

const file = {
  ...name('In the journeys directory; by default from the name'),
  rule: (path: string) =>
    /^([^\s_./\\][^/\\\0]*\/)*[^\s./\\][^/\\\0]*\.ya?ml$/.test(path)
      ? undefined
      : `${quote(path)} must be a .yaml file below the journeys directory, in no folder that starts with _ or a dot.`,
};

function stepsThatPassed({ id, soFar, longestTimeout }: LiveJourney): Journey {
  if (soFar.steps.length === 0)
    throw new InvalidInputError(`No step of the live journey ${quote(id)} has passed yet.`);
  return withUniques({ ...soFar, ...(longestTimeout && { timeout: longestTimeout }) });
}

export const saveJourney = defineTool({
  name: 'lowdefy_save_journey',
  description: 'Keep the journey that has just passed in lowdefy_run_journey as a file in tests/journeys.',
  effect: 'runs',
  set: 'authoring',
  schema: object(
    {
      name: name('What it proves'),
      tags: journeyKeys.tags,
      resume: name('Or a live id: its steps that passed are run afresh, and kept if they pass again'),
      journey: record('Another one, which is run and kept if it passes', anything('')),
      file,
      overwrite: flag(''),
      directory,
    },
    ['name'],
    {
      rule: ({ resume, journey }) =>
        resume && journey ? 'Give "resume" or "journey", not both.' : undefined,
    },
  ),
  briefs: { tags: '', directory: '' },
  async run(
    {
      name,
      tags,
      resume,
      journey: other,
      file = `${fileName(name.toLowerCase())}.yaml`,
      overwrite,
      directory,
    },
    { engine, signal },
  ) {
    const { directory: ranIn, ...passed } = engine.lastPassed ?? {};
    const live = resume === undefined ? undefined : engine.live.find(resume);
    const given = live ? stepsThatPassed(live) : other;
    const project = live?.project ?? engine.project(directory ?? (given ? undefined : ranIn));
    const sent = given ?? (engine.lastPassed && passed);
    if (!sent)
      throw new InvalidInputError(
        'The last journey did not pass, or none has been run. Run it with lowdefy_run_journey first.',
      );
    const { state: _, ...kept } = sent as Journey;
    const journey = { ...kept, name, ...(tags && { tags }) };
    const rows = readInline(fileJourneySchema, journey);
    if (/\{"_(ref|env)":/.test(JSON.stringify(journey)))
      throw new InvalidInputError(
        'The journey holds _ref or _env as data, and a file would expand them. Write that file yourself.',
      );
    const folder = project.journeysDirectory();
    const path = join(folder, file);
    assertMayWrite(folder, path, overwrite);
    // Baselines go by the journey's name, so under another it has not passed yet.
    if (
      given ||
      (kept.name !== name && rows.some((row) => mentionsOf('baseline', row.journey.steps).length > 0))
    ) {
      const { failure } = await project.runRows(rows, { signal });
      if (failure) return { json: { saved: false, failure } };
    }
    writeInside(folder, path, toYaml(journey), overwrite);
    return {
      json: {
        saved: true,
        file: path,
        pageId: journey.pageId,
        stepCount: journey.steps.length,
        note: /passw(or)?d/i.test(JSON.stringify(journey))
          ? 'A password is in the file as it was typed. To keep it out, write { _env: NAME } there.'
          : undefined,
      },
    };
  },
});
