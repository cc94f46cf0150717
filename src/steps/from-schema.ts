import { oneOf, type Schema } from '../base/schema/schema.js';

export const from: Schema<'recorded' | 'shape'> = {
  ...oneOf(
    "Lowdefy's recorder writes this key. `recorded` has no effect. `shape` marks the value as a placeholder, so the journey is refused.",
    ['recorded', 'shape'],
  ),
  rule: (origin) =>
    origin === 'shape'
      ? '"from: shape" marks a placeholder, so the journey is refused. Put in the real value, and remove "from".'
      : undefined,
};
