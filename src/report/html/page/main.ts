/** The entry of the report's own script. */

import type { JourneyView, ReportData } from '../data.js';
import { coverageSection } from './coverage.js';
import { duration, h } from './dom.js';
import { filmstrip } from './filmstrip.js';

const data: ReportData = JSON.parse(document.getElementById('data')?.textContent ?? '');
const { summary, journeys } = data;
const LABELS = {
  passed: 'Pass',
  failed: 'Fail',
  flaky: 'Flaky',
  invalid: 'Invalid',
  'not-run': 'Not run',
  skipped: 'Skip',
};
const hasFailed = ({ status }: JourneyView): boolean => status !== 'passed' && status !== 'skipped';
const FILTERS: Record<string, (journey: JourneyView) => boolean> = {
  All: () => true,
  Failed: hasFailed,
  Flaky: ({ status }) => status === 'flaky',
  Passed: ({ status }) => status === 'passed',
  Warnings: ({ warnings }) => warnings.length > 0,
  Skipped: ({ status }) => status === 'skipped',
};

function journeyRow(journey: JourneyView): HTMLDetailsElement {
  const { name, status, place, headline, durationMs, runs, warnings, remarks, steps } = journey;
  const asides = [
    runs && `${runs.passed} of ${runs.total} runs passed`,
    warnings.length > 0 && `${warnings.length} warning${warnings.length > 1 ? 's' : ''}`,
  ];
  const row = h(
    'details',
    { class: `journey ${status}` },
    h(
      'summary',
      {},
      h('span', { class: 'badge' }, LABELS[status]),
      h(
        'span',
        { class: 'title' },
        h('span', { class: 'name' }, name),
        ...asides.map((text) => (text ? h('small', { class: 'aside' }, text) : undefined)),
        headline && h('span', { class: 'headline' }, headline),
      ),
      h('small', { class: 'place' }, place),
      h('small', { class: 'time' }, steps.length > 0 && duration(durationMs)),
    ),
  );
  // Built when it is first opened, which keeps a thousand journeys quick.
  const build = (): void => {
    const film = steps.length > 0 ? filmstrip(journey) : undefined;
    row.append(
      h('div', { class: 'body' }, ...remarks.map((remark) => h('pre', {}, remark)), ...(film?.parts ?? [])),
    );
    film?.reveal();
  };
  row.addEventListener('toggle', build, { once: true });
  return row;
}

const rows = journeys.map((journey) => ({
  journey,
  element: journeyRow(journey),
  words: [journey.name, journey.place, journey.headline, ...journey.steps.map(({ detail }) => detail)]
    .join('\n')
    .toLowerCase(),
}));
const search = h('input', {
  type: 'search',
  placeholder: 'Search journeys, steps and failures',
  'aria-label': 'Search',
  'aria-keyshortcuts': '/',
});
const nothing = h('p', { class: 'empty', role: 'status' });
let filter = 'All';

function applyFilters(): void {
  const sought = search.value.toLowerCase().split(/\s+/);
  for (const { journey, element, words } of rows)
    element.hidden = !FILTERS[filter]?.(journey) || !sought.every((word) => words.includes(word));
  nothing.textContent = rows.some(({ element }) => !element.hidden) ? '' : 'No journey matches.';
  for (const chip of chips) chip.setAttribute('aria-pressed', String(chip.value === filter));
}

const chips = Object.entries(FILTERS).flatMap(([name, fits]) => {
  const amount = journeys.filter(fits).length;
  const chip = h('button', { class: 'chip', value: name }, `${name} `, h('b', {}, String(amount)));
  chip.addEventListener('click', () => {
    filter = name;
    applyFilters();
  });
  return amount > 0 ? chip : [];
});

const theme = h('button', { class: 'chip theme' }, 'Light / dark');
theme.addEventListener('click', () => {
  const { style } = document.documentElement;
  const dark = style.colorScheme
    ? style.colorScheme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = dark ? 'light' : 'dark';
});
search.addEventListener('input', applyFilters);
document.addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === search) return;
  event.preventDefault();
  search.focus();
});

const plural = summary.total === 1 ? 'journey' : 'journeys';
const title =
  summary.failed > 0
    ? `${summary.failed} of ${summary.total} ${plural} failed`
    : `${summary.passed} ${plural} passed${data.alert ? ' in an incomplete run' : ''}`;
const share = (kind: string, amount = 0): HTMLElement | false =>
  amount > 0 && h('span', { class: kind, style: `flex: ${amount}` });
document.title = title;
document.body.append(
  h(
    'main',
    {},
    h(
      'header',
      {},
      h(
        'div',
        {},
        h(
          'p',
          { class: 'facts' },
          `lowdefy-journeys · ${new Date(data.startedAt).toLocaleString()} · ${duration(data.durationMs)}`,
        ),
        h('h1', {}, title),
      ),
      theme,
    ),
    h(
      'div',
      { class: 'bar' },
      share('failed', summary.failed),
      share('passed', summary.passed),
      share('skipped', summary.skipped),
    ),
    data.alert && h('pre', { class: 'alert', role: 'alert' }, data.alert),
    data.coverage && coverageSection(data.coverage),
    h('div', { class: 'tools' }, ...chips, search),
    h('div', { class: 'journeys' }, ...rows.map(({ element }) => element)),
    nothing,
  ),
);
applyFilters();
const [first] = rows;
if (first) first.element.open = true;
