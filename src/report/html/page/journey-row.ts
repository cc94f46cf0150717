import type { JourneyView } from '../data.js';
import { choose, chosen } from './address.js';
import { duration, h } from './dom.js';
import { filmstrip } from './filmstrip.js';
import { count, LABELS } from './wording.js';

export interface JourneyRow {
  journey: JourneyView;
  element: HTMLDetailsElement;
  /** At the step with this index. By default, the one that ended it. */
  open(step?: number): void;
}

function summaryOf(journey: JourneyView, label: string): HTMLElement {
  const { name, place, headline, durationMs, runs, warnings, steps } = journey;
  const asides = [
    runs && `${runs.passed} of ${runs.total} runs passed`,
    warnings.length > 0 && count(warnings.length, 'warning'),
  ];
  return h(
    'summary',
    {},
    h('span', { class: 'badge' }, label),
    h(
      'span',
      { class: 'title' },
      h('span', { class: 'name' }, name),
      ...asides.map((text) => (text ? h('small', { class: 'aside' }, text) : undefined)),
      headline && h('span', { class: 'headline' }, headline),
    ),
    h('small', { class: 'place' }, place),
    h('small', { class: 'time' }, steps.length > 0 && duration(durationMs)),
  );
}

export function journeyRow(journey: JourneyView, label = LABELS[journey.status]): JourneyRow {
  const { id, status, remarks, steps } = journey;
  const summary = summaryOf(journey, label);
  const element = h('details', { class: `journey ${status}` }, summary);
  let film: ReturnType<typeof filmstrip> | undefined;
  let isBuilt = false;

  // Built when it is first opened, which keeps a thousand journeys quick.
  function open(step?: number): void {
    element.open = true;
    if (!isBuilt) {
      isBuilt = true;
      film =
        steps.length > 0
          ? filmstrip(journey, (index) => choose({ journey: id, step: String(index) }))
          : undefined;
      element.append(
        h('div', { class: 'body' }, ...remarks.map((remark) => h('pre', {}, remark)), ...(film?.parts ?? [])),
      );
    }
    film?.show(step);
  }

  summary.addEventListener('click', (event) => {
    event.preventDefault();
    if (element.open) element.open = false;
    else open();
    if (element.open || chosen('journey') === id) choose({ journey: element.open ? id : '', step: '' });
  });
  return { journey, element, open };
}
