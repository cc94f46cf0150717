/** Runs a journey that signs in, and takes what it leaves in the browser. */

import { join } from 'node:path';
import { Secrets } from '../base/text/secrets.js';
import { describePosition } from '../base/yaml/source.js';
import type { SentRequest } from '../browser/network.js';
import type { App } from '../dev-server/app-server.js';
import { describeStep } from '../journey/describe-step.js';
import type { JourneyFile, LoadedJourney } from '../journey/load.js';
import { pageUrl } from '../lowdefy/routes.js';
import { readSignedInUser } from '../lowdefy/user.js';
import type { RunEnvironment, Session } from '../runner/environment.js';
import { openRun } from '../runner/open-run.js';
import type { Failure } from '../runner/result.js';
import { takeSteps } from '../runner/run-journey.js';
import { SignInFailure } from '../runner/sessions.js';
import { Visits } from '../runner/visits.js';
import { MaskedRun } from './masked-run.js';
import { findSessionProbe } from './session-probe.js';

export interface SignIn {
  file: JourneyFile;
  loaded: LoadedJourney;
}

export interface SignedIn extends Session {
  /** What the sign-in typed or read from the environment. The journeys that use it mask these too. */
  secrets: string[];
}

function explain({ file, loaded }: SignIn, { index, step, message, screenshot }: Failure): SignInFailure {
  const place = describePosition(loaded.placeOf(index < 0 ? [] : ['steps', index]));
  const [first, ...clues] = message.split('\n');
  const what = index < 0 ? 'its first page' : `its step ${index}, ${describeStep(step)},`;
  return new SignInFailure(file.file, {
    seen: `${what} failed at ${place}. ${first}`,
    hints: [...(screenshot ? [`Its picture: ${screenshot}`] : []), ...clues],
  });
}

/** `outer` is that of the journey that needs it, whose turn, app and data it shares. */
export async function signIn(given: SignIn, outer: RunEnvironment, app: App): Promise<SignedIn> {
  const { steps, user = 'none', ...setup } = given.loaded.journey;
  const secrets = new Secrets([...given.file.secrets, ...(outer.secrets?.values() ?? [])]);
  const environment: RunEnvironment = {
    ...outer,
    settings: { ...outer.settings, beforeEach: undefined },
    artifactDirectory: join(outer.artifactDirectory, 'sign-in'),
    secrets,
    isLive: false,
    trial: undefined,
    gate: undefined,
    release: undefined,
  };
  const run = new MaskedRun(
    await openRun({ ...setup, user, state: false }, environment, steps),
    app,
    secrets,
  );
  const visits = new Visits();
  const requests: SentRequest[] = [];
  run.on(visits.listener);
  run.on(
    (event) =>
      event.type === 'person-added' &&
      event.person.watchNetwork({ onRequest: (sent) => requests.push(sent) }),
  );
  try {
    const skipped = await takeSteps(run, steps);
    const left = (await run.hasPassed())
      ? await run.readUnmasked(async (person) => {
          const [lastUrl, pageNamedUser] = [person.url, Boolean(await readSignedInUser(person))];
          const stored = await person.readStored();
          return {
            lastUrl,
            pageNamedUser,
            stored,
            isAccepted: await findSessionProbe(lastUrl, requests, stored),
          };
        })
      : undefined;
    const { failure } = await run.finish(skipped);
    if (failure || !left) throw explain(given, failure as Failure);
    const { cookies, origins, session } = left.stored;
    if (cookies.length + origins.length + session.items.length === 0)
      throw new SignInFailure(
        given.file.file,
        'its steps passed, but left no cookie and nothing in storage. End it with an expect that shows who is signed in',
      );
    const firstUrl = pageUrl(app.url, setup.pageId ?? '');
    return { ...left, firstUrl, visited: visits.all(app.url), secrets: secrets.values() };
  } finally {
    await run.close();
  }
}
