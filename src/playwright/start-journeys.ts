import { CannotRunError } from '../base/errors.js';
import { assertValid } from '../base/schema/validate.js';
import type { Pointed } from '../data/databases.js';
import { spoolMail } from '../mail/mail-spool.js';
import { Engine } from '../project/engine.js';
import type { Project } from '../project/project.js';
import { optionsSchema, type RunnerOptions } from '../project/settings.js';
import { selectInProject } from '../suite/select.js';

/** Playwright's workers inherit what its global set-up puts in the environment. */
export const SHARED_VARIABLE = 'LOWDEFY_JOURNEYS_SHARED';

/** The workers share one app. So when any journey has data, it runs on their database from the start. */
async function prepareData(project: Project): Promise<{ pointed?: Pointed; refusal?: string }> {
  if (project.settings().url) return {};
  const { all } = selectInProject(project, { paths: [] });
  if (!all.some(({ journeys }) => journeys.some(({ journey }) => journey.data && !journey.deprecated)))
    return {
      refusal:
        'startJourneys() found no journey with data, so it started the app on its own database. Give it the journeysDirectory.',
    };
  try {
    return { pointed: await project.pointAtData() };
  } catch (error) {
    // Journeys with no data can still run.
    if (error instanceof CannotRunError) return { refusal: error.message };
    throw error;
  }
}

/** For `globalSetup`: finds or starts one app for all the workers, and takes its mail. Returns the teardown. */
export async function startJourneys(options: RunnerOptions = {}): Promise<() => Promise<void>> {
  assertValid(optionsSchema, options);
  const engine = new Engine(options);
  try {
    const project = engine.project();
    const { pointed, refusal } = await prepareData(project);
    const { url } = await project.ensureApp(undefined, pointed);
    const sharedData = (pointed || refusal) && { url, throwAway: pointed?.throwAway, refusal };
    const port = project.server.mailPort();
    const stopMail = port ? await spoolMail(Number(port)) : undefined;
    process.env[SHARED_VARIABLE] = JSON.stringify({ ...options, url, sharedData });
    return async () => {
      await stopMail?.();
      await engine.close();
    };
  } catch (error) {
    await engine.close();
    throw error;
  }
}
