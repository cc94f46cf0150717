import { oneKey } from '../../base/schema/schema.js';
import { refuseServerForm } from '../server-forms.js';
import { defineStep, dispatch, schemasOf } from '../step.js';
import { accessible } from './accessible.js';
import { calls } from './calls.js';
import { count } from './count.js';
import { db } from './db.js';
import { disabled } from './disabled.js';
import { download } from './download.js';
import { effect } from './effect.js';
import { email } from './email.js';
import { enabled } from './enabled.js';
import { error } from './error.js';
import { healthy } from './healthy.js';
import { hidden } from './hidden.js';
import { never } from './never.js';
import { options } from './options.js';
import { property } from './property.js';
import { rows } from './rows.js';
import { screenshot } from './screenshot.js';
import { state } from './state.js';
import { status } from './status.js';
import { text } from './text.js';
import { title } from './title.js';
import { url } from './url.js';
import { value } from './value.js';
import { visible } from './visible.js';

export const EXPECTATIONS = {
  state,
  visible,
  text,
  url,
  title,
  hidden,
  never,
  enabled,
  disabled,
  value,
  rows,
  count,
  options,
  property,
  calls,
  db,
  status,
  error,
  healthy,
  effect,
  email,
  download,
  accessible,
  screenshot,
};

export const expect = defineStep({
  schema: oneKey(schemasOf(EXPECTATIONS), { unknownKey: (key) => refuseServerForm(`expect.${key}`) }),
  help: 'An expectation keeps checking until it holds, or fails at the timeout.',
  examples: [],
  beforeAction(kind, context) {
    const [definition, input] = dispatch(EXPECTATIONS, kind);
    return definition.beforeAction?.(input, context);
  },
  run(kind, context) {
    const [definition, input] = dispatch(EXPECTATIONS, kind);
    return definition.run(input, context);
  },
});
