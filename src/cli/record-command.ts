import { resolve } from 'node:path';
import { readUser } from '../authoring/given-user.js';
import { assertCanAddTo } from '../authoring/journey-file.js';
import { clip, count, listOf, quote } from '../base/text/wording.js';
import { toLine } from '../journey/to-yaml.js';
import type { Mail } from '../mail/mail.js';
import { Engine } from '../project/engine.js';
import type { Flags } from '../project/settings.js';
import { type Recorded, record } from '../record/record.js';
import { oneLine } from '../report/text.js';
import type { LogLevel } from './log.js';
import { Narrator } from './narrator.js';
import { watchSignals } from './signals.js';

type RecordFlags = Flags & {
  file: string;
  name?: string;
  user?: string;
  replay: boolean;
  logLevel: LogLevel;
};

const LONGEST_MAIL = 2000;

/** The person has no inbox to read it in. */
const describeMail = ({ to, subject, linkedText, text }: Mail): string =>
  `Mail to ${oneLine(to.join(', '))}: ${oneLine(subject)}\n  ${oneLine(clip(linkedText ?? text, LONGEST_MAIL))}`;

function describeRecording(
  { name, stepCount, variables, changed, appErrors, failure }: Recorded,
  file: string,
): string {
  const listed = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [heading, ...lines.map((line) => `  ${oneLine(line)}`)] : [];
  return [
    ...listed('These were dropped or loosened, since the replay differed:', changed.map(toLine)),
    ...listed(
      'The app had errors in the replay. If it refuses the same data twice, use _unique or a data set:',
      appErrors,
    ),
    ...listed(
      'The replay failed, so the steps from there on are saved as they were recorded:',
      failure ? [failure] : [],
    ),
    `Saved ${oneLine(quote(name))} in ${oneLine(file)}, with ${count(stepCount, 'step')}.`,
    ...(variables.length > 0 ? [`No password is in the file. Set ${listOf(variables)} to run it.`] : []),
  ].join('\n');
}

/** Returns the exit code. */
export async function runRecordCommand(
  page: string,
  { file, name, user, replay, attach, logLevel, ...flags }: RecordFlags,
): Promise<number> {
  const path = resolve(file);
  const given = user === undefined ? undefined : readUser(user);
  assertCanAddTo(path, file);
  const engine = new Engine(flags);
  const narrator = new Narrator(logLevel);
  const { signal, exitCode } = watchSignals();
  if (replay)
    narrator.warn(
      "Before it is saved, the recording is replayed once. That repeats the app's writes. To skip it, give --no-replay.",
    );
  try {
    const recorded = await record(engine.project(), {
      ...{ page, path, name, user: given, attach, replay, signal },
      onListening: () =>
        narrator.printResult('Recording. To end, press Finish in the bar, close the tab or press Ctrl-C.'),
      onMail: (mail) => narrator.warn(describeMail(mail)),
      onReplay: () => narrator.say('Replaying.'),
    });
    narrator.printResult(
      recorded ? describeRecording(recorded, file) : 'Nothing was done in the page, so nothing was saved.',
    );
    return Number(recorded?.failure !== undefined);
  } catch (error) {
    if (signal.aborted && error === signal.reason) return exitCode();
    throw error;
  } finally {
    await engine.close();
  }
}
