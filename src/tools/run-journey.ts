import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../base/limits.js';
import { flag, name, object } from '../base/schema/schema.js';
import { assertValid } from '../base/schema/validate.js';
import { isRecord } from '../base/values/plain.js';
import { saveScreenshots, tryArtifact } from '../capture/artifacts.js';
import { readInline } from '../journey/inline.js';
import { journeyKeys, journeyRules } from '../journey/schema.js';
import type { Project } from '../project/project.js';
import type { RunListener } from '../runner/events.js';
import type { JourneyResult } from '../runner/result.js';
import { unsavedWarnings } from '../runner/warning.js';
import { sendable } from './images.js';
import { type Answer, type Call, defineTool, directory } from './tool.js';

const STEPS = `One key each. A target T is a blockId, or {blockId?, text? (a control's whole text), containing?, label? (a field's name), role? (ARIA), near? (text in the same row or card), row?, column?, nth?}.
{click: T} (also button: "right"; dialog: "dismiss"|{answer} for a native confirm or prompt)
{fill: {…T, value}} (text, number, true|false) or {fill: {…T, fromEmail: {to, subject?, match: regex}}}
{select: {…T, value: option label}} {clear: T} {type: text} (at the focus) {drag: {…T, to: T}}
{press: "Enter"} {back: true} {goto: pageId} {screenshot: name}
{as: name} (another person, own cookies) {email: {to, subject?}} (shows the mail; then click its links)
{open: T} (hover menu, popup) {reload: true} {upload: {…T, files}} {mock: {request|endpoint|url, response, status?}} {wait: {request|endpoint: id} or {state: path} or {ms}}
{request: {pageId, requestId, payload?, as?}} {call: {endpoint, payload?, as?}} (straight to the server; then expect status or error)
{remember: {as, url: true|state: path|T, match?}} {task: {name, input?, as?}}; later, {_remembered: name} is that value
{expect: one of {state: {path, equals}} {visible|hidden|never|enabled|disabled: T} {text: {…T, contains|equals|notContains}} {value: {…T, equals}} {rows: {…T, count}} {url: {contains}} {title: {equals}} {calls: {request|endpoint|url, payload?, response?, count?}} {status: n} {error: text} {email: {to, subject?, contains?, count?}} {download: {name?, contains?}} {db: {collection, match, count|equals}} {accessible: true}}
state, text, value, url and title also take matches: regex. lowdefy_docs has the full grammar.`;

/** An agent's context is small, so what is too much goes by path. */
async function forAgent(result: JourneyResult, artifactDirectory: string): Promise<Answer> {
  const shown = sendable(result.screenshots);
  const unsaved: string[] = [];
  const spare = await saveScreenshots(
    result.screenshots.filter((screenshot) => !shown.includes(screenshot)),
    artifactDirectory,
    unsaved,
    shown.length + 1,
  );
  const json: Record<string, unknown> = {
    ...result,
    screenshots: [...shown.map(({ name }) => ({ name })), ...spare],
  };
  if (spare.length > 0)
    json.screenshotsNote = `Only the first ${shown.length} follow as images. The others are files.`;
  const state = JSON.stringify(result.state) ?? '';
  if (state.length > LIMITS.answerCharacters) {
    const path = join(artifactDirectory, 'state.json');
    const isSaved = await tryArtifact(path, state, unsaved);
    const sizes = Object.entries(result.state ?? {}).map(
      ([key, value]) => [key, JSON.stringify(value).length] as const,
    );
    const keys = Object.fromEntries(sizes.sort((a, b) => b[1] - a[1]).slice(0, 50));
    json.state = undefined;
    json.stateOmitted = {
      characters: state.length,
      keys,
      note: isSaved ? `Too large to send. All of it is in ${path}.` : 'Too large to send.',
    };
  }
  if (unsaved.length > 0)
    json.warnings = [...(result.warnings ?? []), ...unsavedWarnings(unsaved, result.steps.length - 1)];
  return { json, images: shown.map(({ data }) => data) };
}

const liveKeys = { keep: flag(''), resume: name('') };
const schema = object({ ...journeyKeys, ...liveKeys, directory }, ['steps'], journeyRules);
const resumeSchema = object({ ...liveKeys, directory });

/** Runs the journey, or takes more steps in a live one. */
async function runOrResume(
  input: unknown,
  { engine, signal, progress, newFolder }: Call,
): Promise<{ result: JourneyResult; artifactDirectory: string }> {
  const given = isRecord(input) ? input : {};
  const total = Array.isArray(given.steps) ? given.steps.length : 0;
  let taken = 0;
  const listener: RunListener = (event) => {
    if (event.type !== 'step-ended') return;
    // A live run numbers its steps from its first call.
    const index = given.resume === undefined ? event.result.index : taken++;
    progress(`Step ${index + 1} of ${total}: ${event.result.status}`);
  };
  const callIn = (project: Project) => ({
    signal,
    artifactDirectory: newFolder(project),
    listeners: [listener],
  });
  if (given.resume !== undefined) {
    const { resume, keep, directory, ...more } = given;
    const own = { resume, keep, directory };
    assertValid(resumeSchema, own);
    const live = engine.live.find(own.resume as string);
    const call = { ...callIn(live.project), keep: own.keep };
    return { ...call, result: await live.resume(more, call) };
  }
  const rows = readInline(schema, input).map(({ name, journey: { keep, directory, ...journey } }) => ({
    name,
    journey,
    keep,
    directory,
  }));
  const project = engine.project(rows[0]?.directory);
  const call = callIn(project);
  if (rows[0]?.keep) return { ...call, result: (await engine.live.start(project, rows, call)).result };
  return { ...call, result: await project.runRows(rows, { ...call, settings: project.settings() }) };
}

export const runJourney = defineTool({
  name: 'lowdefy_run_journey',
  description:
    "Prove that a change works: open a page of the app in a real browser, take the steps, and get the verdict, the failure with its cause, and the final state. It finds or starts the dev server, and waits and scrolls by itself. A failed journey is a normal answer: read failure.message. To build one up, send keep: true, then only new steps with resume. Each answer's changes are checks to pick from.",
  route: { method: 'POST', path: '/lowdefy-docs/journey' },
  effect: 'runs',
  schema,
  checksItself: true,
  unlisted: ['tags', 'description', 'deprecated', 'serial', 'evidence', 'variant'],
  briefs: {
    pageId: 'Page to open',
    urlQuery: 'Query string values',
    user: '{"roles":["admin"]}, "none" (signed out) or {"_signIn": journey file}',
    name: '',
    steps: STEPS,
    keep: 'Leave the tabs open, pass or fail, and answer with a live id. false ends it',
    resume: 'A live id: go on from there, with no pageId',
    timeout: 'Milliseconds per step; 5000',
    state: 'Final state to return: a list of paths, true for all, false for none',
    data: 'A set in tests/data; user may name its users',
    strict: 'Fail on app errors too',
    people: 'The user of each "as" name',
    mocks: 'As the mock step, from the first load',
    viewport: '{width, height}',
    colorScheme: '',
    locale: '',
    timezone: '',
    now: 'ISO time for the clock',
    checkpoint: 'Start from this stored state',
    cases: 'Rows {name, …}: one run each, read with {_case: key}',
  },
  async run(input, call) {
    const { engine, door } = call;
    if (door === 'mcp') engine.lastPassed = undefined;
    const { result, artifactDirectory } = await runOrResume(input, call);
    const { keep, resume, ...sent } = input;
    // A kept journey may pass with a mock that was never hit, which its file would not.
    if (door === 'mcp' && result.passed && resume === undefined && !(keep && result.warnings))
      engine.lastPassed = sent;
    const compared = Object.entries(result.failure?.images ?? {}).map(([name, path]) => ({
      name,
      data: readFileSync(path, 'base64'),
      mimeType: 'image/png' as const,
    }));
    result.screenshots.push(...compared);
    return door === 'mcp' ? forAgent(result, artifactDirectory) : { json: result };
  },
});
