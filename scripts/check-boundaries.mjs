// Fails when knowledge that belongs in one folder of src turns up in another. Imports are dependency-cruiser's job.
import { readdirSync, readFileSync } from 'node:fs';

const IN_PAGE = /^(injected|recorder|survey|adapters|targets|page)\//;

const BOUNDARIES = [
  { what: "antd's markup", pattern: /(?<![\w-])(ant|rc)-(?=[a-z$])/, home: 'adapters/antd/' },
  { what: "AG Grid's markup", pattern: /(?<![\w/-])ag-(?=[a-z$])|__AG_/, home: 'adapters/ag-grid/' },
  {
    what: "Lowdefy's markup",
    pattern: /(?<![\w-])(lf|ldf)-(?=[a-z$])|\b_internal\b/,
    home: 'adapters/lowdefy/',
  },
  { what: "Element Plus's markup", pattern: /\.el-(?=[a-z])/, home: 'adapters/element-plus/' },
  { what: 'CDP', pattern: /\bcdp\b|CDPSession|OverCDP|\.send\(\s*['"`][A-Z]\w+\.[a-z]/, home: 'browser/' },
  {
    what: 'Walking, querying, hit testing or focus',
    pattern:
      /\.(closest|querySelector(All)?|getElement\w+|elements?FromPoint|contains|focus|blur|getRootNode|composedPath)[(<]|\.(parent(Element|Node)|children|childNodes|(first|last)(Element)?Child|(next|previous)(Element)?Sibling|activeElement|shadowRoot|assignedSlot|contentDocument)\b|instanceof (\w*Element|Text)\b/,
    home: 'page/dom.ts',
    within: IN_PAGE,
  },
];

const files = readdirSync('src', { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'));
for (const file of files) {
  const lines = readFileSync(`src/${file}`, 'utf8').split('\n');
  for (const { what, pattern, home, within = /^/ } of BOUNDARIES) {
    if (file.startsWith(home) || !within.test(file)) continue;
    for (const [index, line] of lines.entries()) {
      if (!pattern.test(line)) continue;
      console.error(`src/${file}:${index + 1}: ${what} belongs in src/${home}\n    ${line.trim()}`);
      process.exitCode = 1;
    }
  }
}
