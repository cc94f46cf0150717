import type { JourneyView, StepView } from '../data.js';
import { h } from './dom.js';
import { stepPanel } from './step-panel.js';

function frame({ index, person, verb, detail, status, picture }: StepView): HTMLButtonElement {
  return h(
    'button',
    {
      class: `frame ${status}`,
      role: 'tab',
      title: `${verb} ${detail}`,
      'aria-description': `${person}, ${status}`,
    },
    picture
      ? h('img', { src: picture, alt: '', loading: 'lazy' })
      : h('span', { class: 'blank' }, status === 'skipped' ? 'skipped' : ''),
    h('span', {}, h('i', {}, index < 0 ? '' : `${index} `), h('b', {}, verb)),
    h('span', {}, detail),
  );
}

/** The steps in order, in a lane for each person, above the one that is chosen. */
export function filmstrip(journey: JourneyView): { parts: HTMLElement[]; reveal(): void } {
  const { steps } = journey;
  const people = [...new Set(steps.map(({ person }) => person))];
  const panel = h('div', { class: 'panel', role: 'tabpanel' });
  const frames = steps.map(frame);
  const lanes = people.map((person, row) =>
    h(
      'div',
      {
        class: 'lane',
        'aria-hidden': 'true',
        style: `grid-area: ${row + 1} / 1 / auto / ${steps.length + 2}`,
      },
      h('span', {}, person),
    ),
  );
  const strip = h('div', { class: 'strip', role: 'tablist', 'aria-label': 'Steps' }, ...lanes, ...frames);
  const failedAt = steps.findIndex(({ status }) => status === 'failed');
  let chosen = failedAt < 0 ? steps.length - 1 : failedAt;

  function choose(position: number): void {
    chosen = Math.min(Math.max(position, 0), steps.length - 1);
    for (const [each, button] of frames.entries()) {
      button.setAttribute('aria-selected', String(each === chosen));
      button.tabIndex = each === chosen ? 0 : -1;
    }
    panel.replaceChildren(...stepPanel(journey, steps[chosen] as StepView));
  }

  for (const [position, button] of frames.entries()) {
    button.style.gridArea = `${people.indexOf(steps[position]?.person ?? '') + 1} / ${position + 2}`;
    button.addEventListener('click', () => choose(position));
  }
  strip.addEventListener('keydown', (event) => {
    const next = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: steps.length }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    choose(next);
    frames[chosen]?.focus();
  });
  choose(chosen);
  return {
    parts: [strip, panel],
    reveal() {
      const { offsetLeft = 0, offsetWidth = 0 } = frames[chosen] ?? {};
      strip.scrollLeft = offsetLeft + offsetWidth + 24 - strip.clientWidth;
    },
  };
}
