import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { describeProblem } from '../../dist/base/yaml/source.js';
import { problemsOf } from '../../dist/journey/load.js';
import { selectJourneys } from '../../dist/suite/select.js';
import { ROOT } from '../support/cli.js';
import { expect, test } from '../support/doors.js';

test('every journey that the docs show is valid', ({ folder }) => {
  process.env.ADMIN_PASSWORD = 'from the environment';
  const pages = [
    'README.md',
    ...readdirSync('docs')
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const blocks = pages.flatMap(
    (page) => readFileSync(page, 'utf8').match(/(?<=```yaml\n)[\s\S]*?(?=```)/g) ?? [],
  );
  const shown = blocks.map((text) => parse(text)).filter((data) => Array.isArray(data) || data?.steps);
  expect(shown.length).toBeGreaterThan(30);
  for (const data of shown) {
    const path = join(
      folder({
        'a.yaml': stringify(
          Array.isArray(data) ? { name: 'a', pageId: 'a', data: 'claims', steps: data } : data,
        ),
      }),
      'a.yaml',
    );
    const [file] = selectJourneys({
      workingDirectory: ROOT,
      configDirectory: ROOT,
      paths: [path],
      tasks: { seed: 'true', add_order: 'true', add_shipment: 'true' },
    }).files;
    expect(problemsOf(file).map(describeProblem)).toEqual([]);
  }
});
