/** The entry of the report's own script. */

import type { ReportData } from '../data.js';
import { choose, chosen } from './address.js';
import { coverageSection } from './coverage.js';
import { duration, h } from './dom.js';
import { journeyList } from './journey-list.js';
import { pageMap } from './page-map.js';
import { count } from './wording.js';

const data: ReportData = JSON.parse(document.getElementById('data')?.textContent ?? '');
const { summary, leftOut } = data;

function titleOf(): string {
  const { failed, passed, total } = summary;
  if (leftOut) return `${count(failed, 'finding')} and ${count(passed, 'draft')}`;
  if (failed > 0) return `${failed} of ${count(total, 'journey')} failed`;
  return `${count(passed, 'journey')} passed${data.alert ? ' in an incomplete run' : ''}`;
}

function applyTheme(): void {
  document.documentElement.style.colorScheme = ['light', 'dark'].includes(chosen('theme'))
    ? chosen('theme')
    : '';
}

const theme = h('button', { class: 'chip theme' }, 'Light / dark');
theme.addEventListener('click', () => {
  const isDark = chosen('theme')
    ? chosen('theme') === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  choose({ theme: isDark ? 'light' : 'dark' });
  applyTheme();
});

const share = (kind: string, amount = 0): HTMLElement | false =>
  amount > 0 && h('span', { class: kind, style: `flex: ${amount}` });

const omissions = Object.entries(leftOut ?? {}).flatMap(([heading, lines]) =>
  lines.length > 0
    ? h(
        'details',
        { class: 'covered' },
        h('summary', {}, `${heading}: `, h('b', {}, String(lines.length))),
        ...lines.map((line) => h('p', {}, line)),
      )
    : [],
);

const list = journeyList(data);
const map = pageMap(data.pages, list.narrow);
const facts = `lowdefy-journeys · ${new Date(data.startedAt).toLocaleString()} · ${duration(data.durationMs)}`;
document.title = titleOf();
document.body.append(
  h(
    'main',
    {},
    h('header', {}, h('div', {}, h('p', { class: 'facts' }, facts), h('h1', {}, document.title)), theme),
    h(
      'div',
      { class: 'bar' },
      share('failed', summary.failed),
      share('passed', summary.passed),
      share('skipped', summary.skipped),
    ),
    data.alert && h('pre', { class: 'alert', role: 'alert' }, data.alert),
    data.pages.length > 0 && map.element,
    data.coverage && coverageSection(data.coverage),
    omissions.length > 0 && h('section', { class: 'coverage', 'aria-label': 'Left out' }, ...omissions),
    ...list.parts,
  ),
);

function followAddress(): void {
  applyTheme();
  map.mark();
  list.narrow();
  list.openChosen();
}

window.addEventListener('hashchange', followAddress);
followAddress();
