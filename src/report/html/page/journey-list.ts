/** The journeys, with the search and the filters that narrow them. */

import type { JourneyView, ReportData } from '../data.js';
import { choose, chosen } from './address.js';
import { h } from './dom.js';
import { journeyRow } from './journey-row.js';
import { wordsOf } from './wording.js';

type Filters = Record<string, (journey: JourneyView) => boolean>;

const hasFailed = ({ status }: JourneyView): boolean => status !== 'passed' && status !== 'skipped';
const OF_TESTS: Filters = {
  All: () => true,
  Failed: hasFailed,
  Flaky: ({ status }) => status === 'flaky',
  Passed: ({ status }) => status === 'passed',
  Warnings: ({ warnings }) => warnings.length > 0,
  Skipped: ({ status }) => status === 'skipped',
};
const OF_EXPLORATION: Filters = {
  All: () => true,
  Findings: hasFailed,
  Drafts: (journey) => !hasFailed(journey),
};

export interface JourneyList {
  parts: HTMLElement[];
  /** Shows what the search, the filter and the page in the address leave. */
  narrow(): void;
  /** Opens the journey that the address names, or else the first that is shown. */
  openChosen(): void;
}

export function journeyList({ journeys, pages, leftOut }: ReportData): JourneyList {
  const filters = leftOut ? OF_EXPLORATION : OF_TESTS;
  const labelOf = (journey: JourneyView): string | undefined =>
    leftOut && (hasFailed(journey) ? 'Finding' : 'Draft');
  const rows = journeys.map((journey) => ({
    ...journeyRow(journey, labelOf(journey)),
    words: wordsOf(journey),
  }));
  const search = h('input', {
    type: 'search',
    placeholder: 'Search journeys, steps and failures',
    'aria-label': 'Search',
    'aria-keyshortcuts': '/',
  });
  const nothing = h('p', { class: 'empty', role: 'status' });
  const chips = Object.entries(filters)
    .filter(([, fits]) => journeys.some(fits))
    .map(([name, fits]) => {
      const amount = h('b');
      const chip = h('button', { class: 'chip' }, `${name} `, amount);
      chip.addEventListener('click', () => {
        choose({ filter: name === 'All' ? '' : name });
        narrow();
      });
      return { name, fits, chip, amount };
    });

  function narrow(): void {
    if (search.value !== chosen('search')) search.value = chosen('search');
    const sought = search.value.toLowerCase().split(/\s+/);
    const page = pages.find(({ id }) => id === chosen('page'));
    const found = new Set(
      rows.filter(
        ({ journey, words }) =>
          sought.every((word) => words.includes(word)) && (page?.journeys.includes(journey.name) ?? true),
      ),
    );
    const active = chips.find(({ name }) => name === chosen('filter')) ?? chips[0];
    for (const row of rows) row.element.hidden = !found.has(row) || !active?.fits(row.journey);
    for (const { fits, chip, amount } of chips) {
      chip.setAttribute('aria-pressed', String(chip === active?.chip));
      amount.textContent = String([...found].filter(({ journey }) => fits(journey)).length);
    }
    nothing.textContent = rows.some(({ element }) => !element.hidden) ? '' : 'No journey matches.';
  }

  function openChosen(): void {
    const named = rows.find(({ journey }) => journey.id === chosen('journey'));
    const step = named && chosen('step') !== '' ? Number(chosen('step')) : undefined;
    (named ?? rows.find(({ element }) => !element.hidden))?.open(step);
    named?.element.scrollIntoView({ block: 'nearest' });
  }

  search.addEventListener('input', () => {
    choose({ search: search.value });
    narrow();
  });
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === search || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
  });
  return {
    parts: [
      h('div', { class: 'tools' }, ...chips.map(({ chip }) => chip), search),
      h('div', { class: 'journeys' }, ...rows.map(({ element }) => element)),
      nothing,
    ],
    narrow,
    openChosen,
  };
}
