import { LIMITS } from '../base/limits.js';
import { flag, object } from '../base/schema/schema.js';
import { messageOf } from '../base/text/wording.js';
import { fitting } from '../base/values/shrink.js';
import { assertMayWrite } from '../capture/own-files.js';
import { checkpointName } from '../journey/checkpoint-name.js';
import { mocksOf } from '../lowdefy/checkpoint.js';
import { user as plainUser } from '../lowdefy/user-schema.js';
import { describeInspection } from './inspect-state.js';
import { LOOK_BRIEFS, lookKeys, lookRules, notLowdefy, readFrom, source } from './look.js';
import { sendOrSpill } from './spill.js';
import { defineTool, directory } from './tool.js';

export const listCheckpoints = defineTool({
  name: 'lowdefy_list_state_checkpoints',
  description: 'The stored checkpoints.',
  route: { method: 'GET', path: '/lowdefy-docs/state-checkpoints' },
  effect: 'reads',
  set: 'all',
  schema: object({ directory }),
  async run({ directory }, { engine }) {
    const store = engine.project(directory).checkpoints();
    const all = store.names().map((name) => {
      try {
        const { pageId, createdAt, requests } = store.read(name);
        return { name, pageId, createdAt, requests: Object.keys(requests) };
      } catch (error) {
        return { name, error: messageOf(error) };
      }
    });
    const checkpoints = fitting(all, LIMITS.answerCharacters);
    return {
      json: {
        checkpoints,
        leftOut:
          checkpoints.length < all.length
            ? [`checkpoints: the last ${all.length - checkpoints.length}`]
            : undefined,
      },
    };
  },
});

export const snapshotState = defineTool({
  name: 'lowdefy_snapshot_state',
  description: "Store a page's state and request answers as a checkpoint, which a journey can start from.",
  route: { method: 'POST', path: '/lowdefy-docs/state-checkpoints/snapshot' },
  effect: 'runs',
  set: 'authoring',
  schema: object(
    { name: checkpointName, ...lookKeys, user: plainUser, source, overwrite: flag('') },
    ['name'],
    lookRules,
  ),
  briefs: LOOK_BRIEFS,
  async run(input, call) {
    const { name, user, overwrite } = input;
    const store = call.engine.project(input.directory).checkpoints();
    // Before the steps, which may change the app's data.
    assertMayWrite(store.folder, store.pathOf(name), overwrite);
    const seen = await readFrom(call, input, (reader) => reader.snapshot(), null, {
      onlyAfterPass: true,
      unmasked: true,
    });
    if (!seen.value) throw notLowdefy(seen);
    const { leftOut, ...snapshot } = seen.value;
    const { pageId, requests } = snapshot;
    const file = store.write({ name, createdAt: new Date().toISOString(), user, ...snapshot }, overwrite);
    return {
      json: {
        name,
        file,
        pageId,
        requests: Object.keys(requests),
        leftOut: leftOut.length > 0 ? [...new Set(leftOut)].slice(0, 20) : undefined,
        ...seen.about,
      },
    };
  },
});

export const loadState = defineTool({
  name: 'lowdefy_load_state',
  description: "Open a checkpoint's page with its state and answers, take any steps, and get the state.",
  route: { method: 'POST', path: '/lowdefy-docs/state-checkpoints/load' },
  effect: 'runs',
  set: 'all',
  schema: object({ name: checkpointName, ...lookKeys }, ['name'], {
    rule: ({ steps }) => lookRules.rule?.({ pageId: 'any', steps }),
  }),
  briefs: LOOK_BRIEFS,
  async run({ name, ...input }, call) {
    const { pageId = call.engine.project(input.directory).checkpoints().read(name).pageId } = input;
    const seen = await readFrom(call, { ...input, pageId }, (reader) => reader.inspect(null), null, {
      setup: { checkpoint: name },
    });
    return { json: { name, pageId, ...describeInspection(seen) } };
  },
});

export const checkpointToMocks = defineTool({
  name: 'lowdefy_checkpoint_to_mocks',
  description: "A checkpoint's answers as a journey's mocks. Keep those that the journey will call.",
  effect: 'reads',
  set: 'all',
  schema: object({ name: checkpointName, directory }, ['name']),
  async run({ name, directory }, { engine, newFolder }) {
    const project = engine.project(directory);
    const checkpoint = project.checkpoints().read(name);
    return {
      json: {
        pageId: checkpoint.pageId,
        ...(await sendOrSpill(newFolder(project), 'mocks', mocksOf(checkpoint))),
      },
    };
  },
});
