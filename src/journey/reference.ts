/** The grammar as text, from the table of steps. */

import type { Schema } from '../base/schema/schema.js';
import { EXPECTATIONS } from '../steps/expect/index.js';
import { STEPS } from '../steps/index.js';
import { SERVER_FORMS } from '../steps/server-forms.js';
import { targetKeys } from '../steps/target-schema.js';
import { OPERATORS } from './json-schema.js';
import { journeyKeys } from './schema.js';

const cell = (text: string): string =>
  text.replaceAll('\\', '\\\\').replaceAll('|', '\\|').replaceAll('<', '\\<');

function keyRows(properties: Record<string, Schema>, required: string[] = [], prefix = ''): string[] {
  return Object.entries(properties).flatMap(([key, schema]) => {
    const meaning = `${required.includes(key) ? 'Required. ' : ''}${schema.description ?? ''}`;
    const inner = ['steps', 'mocks'].includes(key)
      ? []
      : keyRows(schema.properties ?? {}, schema.required, `${prefix}${key}.`);
    return [`| \`${prefix}${key}\` | ${cell(meaning.trim())} |`, ...inner];
  });
}

function keyTable(properties: Record<string, Schema>, required?: string[]): string[] {
  const rows = keyRows(properties, required);
  return rows.length === 0 ? [] : [['| Key | Meaning |', '| --- | --- |', ...rows].join('\n')];
}

function stepSection(
  heading: string,
  { schema, help, examples }: { schema: Schema; help: string; examples: string[] },
): string[] {
  const properties = Object.entries(schema.properties ?? {});
  const isTargetKey = ([key, value]: [string, Schema]): boolean =>
    (targetKeys as Record<string, Schema>)[key] === value;
  const needsBlock = schema.required?.includes('blockId') ? ', which needs `blockId`' : '';
  const takes = properties.some(isTargetKey) ? ` Takes a [target](#targets)${needsBlock}.` : '';
  const oneKey = schema.maxProperties === 1 && properties.length > 0 ? ' Give one of its keys.' : '';
  return [
    `### ${heading}`,
    cell(help) + takes + oneKey,
    ...keyTable(Object.fromEntries(properties.filter((entry) => !isTargetKey(entry))), schema.required),
    ...(examples.length > 0
      ? [['```yaml', ...examples.map((example) => `- ${example}`), '```'].join('\n')]
      : []),
  ];
}

export function stepReference(): string {
  const sections = [
    '# Step reference',
    'Unknown keys are errors everywhere. A step is an object with one key.',
    '## Journey keys',
    ...keyTable(journeyKeys, ['steps']),
    '## Targets',
    'A target names an element. A target that is a string is a `blockId`. One that is an object needs one of `blockId`, `text`, `containing`, `label`, `role` and `css`. With no `blockId`, the target is sought in an open popup first, then in the top dialog, and then in the page.',
    ...keyTable(targetKeys),
    '## Operators',
    'An operator, such as `{ _env: PASSWORD }`, can stand in place of any value. It must be the only key of its object. `_ref`, `_var` and `_env` work in files only.',
    ...keyTable(
      Object.fromEntries(Object.entries(OPERATORS).map(([key, description]) => [key, { description }])),
    ),
    '## Steps',
    ...Object.entries(STEPS).flatMap(([name, step]) => (name === 'expect' ? [] : stepSection(name, step))),
    '## Expectations',
    STEPS.expect.help,
    ...Object.entries(EXPECTATIONS).flatMap(([name, kind]) => stepSection(`expect.${name}`, kind)),
    '## Refused',
    `These forms of later Lowdefy releases only work from inside the Lowdefy server, so they make a journey invalid: ${Object.keys(
      SERVER_FORMS,
    )
      .map((form) => `\`${form}\``)
      .join(', ')}.`,
  ];
  return `${sections.join('\n\n')}\n`;
}
