import { readFileSync } from 'node:fs';
import { object, oneOf } from '../base/schema/schema.js';
import { stepReference } from '../journey/reference.js';
import { defineTool, type Tool } from './tool.js';

const PAGES = ['journeys', 'widgets', 'recipes', 'data', 'troubleshooting'] as const;

const readPage = (page: (typeof PAGES)[number]): string =>
  readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8');

function describeRoute({ name, route, schema }: Tool): string {
  const onWire = (key: string): string =>
    Object.entries(route?.renames ?? {}).find(([, own]) => own === key)?.[0] ?? key;
  const input = Object.keys(schema.properties ?? {})
    .map(onWire)
    .join(', ');
  return `| ${route ? `${route.method} ${route.path}` : ''} | ${name} | ${input} |`;
}

export const docs = defineTool({
  name: 'lowdefy_docs',
  description: 'The full journey grammar, how to set each widget, and recipes.',
  route: { method: 'GET', path: '/lowdefy-docs' },
  effect: 'reads',
  schema: object({ page: oneOf('One page of the manual instead.', PAGES) }),
  async run({ page }, { door, tools }) {
    if (page) return { text: readPage(page) };
    const routes = [
      '# lowdefy-journeys\n',
      'POST routes take JSON. GET routes take a query string, with objects as JSON. MCP is at /lowdefy-docs/mcp.\n',
      '| Route | MCP tool | Input |\n| --- | --- | --- |',
      ...tools.map(describeRoute),
      '\n',
    ];
    return {
      text:
        (door === 'http' ? routes.join('\n') : '') +
        [stepReference(), readPage('widgets'), readPage('recipes')].join('\n'),
    };
  },
});
