import { oneKey } from '../schema.js';
import { defineStep, dispatch, schemasOf } from '../step.js';
import { screenshot } from './screenshot.js';
import { state } from './state.js';
import { text } from './text.js';
import { title } from './title.js';
import { url } from './url.js';
import { visible } from './visible.js';

export const EXPECTATIONS = {
  state,
  visible,
  text,
  url,
  title,
  screenshot,
};

export const expect = defineStep({
  schema: oneKey(schemasOf(EXPECTATIONS)),
  help: 'Keep looking until something holds, or fail at the timeout.',
  examples: [],
  run(kind, context) {
    const [definition, input] = dispatch(EXPECTATIONS, kind);
    return definition.run(input, context);
  },
});
