/** The table of steps. The validator, the types, the JSON Schema and the reference all come from it. */

import { type Input, oneKey } from '../base/schema/schema.js';
import { suggest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import { as } from './as.js';
import { back } from './back.js';
import { clear } from './clear.js';
import { click } from './click.js';
import { drag } from './drag.js';
import { email } from './email.js';
import { EXPECTATIONS, expect } from './expect/index.js';
import { fill } from './fill.js';
import { goto } from './goto.js';
import { mock } from './mock.js';
import { open } from './open.js';
import { press } from './press.js';
import { reload } from './reload.js';
import { remember } from './remember.js';
import { screenshot } from './screenshot.js';
import { select } from './select.js';
import { call, request } from './send.js';
import { refuseServerForm } from './server-forms.js';
import { schemasOf } from './step.js';
import { task } from './task.js';
import { type } from './type.js';
import { upload } from './upload.js';
import { wait } from './wait.js';

export const STEPS = {
  click,
  fill,
  select,
  press,
  back,
  goto,
  email,
  as,
  wait,
  screenshot,
  expect,
  open,
  reload,
  upload,
  clear,
  mock,
  request,
  call,
  remember,
  task,
  type,
  drag,
};

/** Steps that other tools have, and what does their work here. */
const COUNTERPARTS = new Map(
  Object.entries({
    hover: 'open',
    refresh: 'reload',
    dragTo: 'drag',
    check: 'select',
    navigate: 'goto',
    visit: 'goto',
    assert: 'expect',
    sleep: 'wait',
  }),
);

function unknownStep(key: string): string {
  const names = Object.keys(STEPS);
  const counterpart = Object.hasOwn(EXPECTATIONS, key) ? `expect: { ${key}: … }` : COUNTERPARTS.get(key);
  const near = counterpart ? ` Nearest: ${counterpart}.` : suggest(key, names);
  // The first sentences are those of Lowdefy's own runner, which scripts look for.
  const added = names.splice(names.indexOf('expect') + 1);
  return (
    refuseServerForm(key) ??
    `Unknown journey step ${quote(key)}. Steps are: ${names.join(', ')}. Also: ${added.join(', ')}.${near}`
  );
}

export const stepSchema = oneKey(schemasOf(STEPS), { unknownKey: unknownStep });

export type Step = Input<typeof stepSchema>;
