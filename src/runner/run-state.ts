import { WatchList } from '../browser/watch-list.js';
import { Baselines } from '../capture/baselines.js';
import { Checkpoints } from '../capture/checkpoints.js';
import { ChangeLog } from '../changes/change-log.js';
import type { Checkpoint } from '../lowdefy/checkpoint.js';
import { Mocks } from '../lowdefy/mocks.js';
import type { MailHold } from '../mail/mail-hold.js';
import type { Mailbox } from '../mail/mailbox.js';
import type { RunEnvironment, RunSetup } from './environment.js';
import { RunEvents } from './events.js';
import { Observations } from './observations.js';

/** What the parts of one run share. */
export interface RunState {
  /** With the checkpoint's user and query, where it has none of its own. */
  setup: RunSetup;
  environment: RunEnvironment;
  checkpoint?: Checkpoint;
  timeoutMs: number;
  strict: boolean;
  events: RunEvents;
  observations: Observations;
  watches: WatchList;
  mocks: Mocks;
  baselines: Baselines;
  mail: MailHold;
  mailbox: Mailbox;
  stateWanted: RunSetup['state'];
  /** Where the pictures of a failure go. */
  artifactDirectory: string;
  /** Only in a run that is live or reviewed. */
  changes?: ChangeLog;
}

export function createRunState(setup: RunSetup, environment: RunEnvironment, mail: MailHold): RunState {
  const { settings, journeysDirectory, artifactDirectory } = environment;
  const { updateScreenshots } = settings;
  const checkpoint =
    setup.checkpoint === undefined
      ? undefined
      : new Checkpoints(journeysDirectory).readFor(setup.checkpoint, setup.pageId ?? '');
  const events = new RunEvents();
  return {
    setup: {
      ...setup,
      user: setup.user ?? checkpoint?.user,
      urlQuery: setup.urlQuery ?? checkpoint?.urlQuery,
    },
    environment,
    checkpoint,
    timeoutMs: setup.timeout ?? settings.timeout,
    strict: setup.strict ?? settings.strict,
    events,
    observations: new Observations(
      () => environment.app.index(),
      (remark) => void events.emit({ type: 'remark', remark }),
    ),
    watches: new WatchList(),
    mocks: new Mocks(),
    baselines: new Baselines(setup.name ?? '', { journeysDirectory, artifactDirectory, updateScreenshots }),
    mail,
    mailbox: mail.mailbox,
    stateWanted: setup.state,
    artifactDirectory,
    changes: environment.isLive || environment.trial?.isReviewed ? new ChangeLog() : undefined,
  };
}
