import type { JourneyView, StepView } from '../data.js';
import { h } from './dom.js';
import { stepPanel } from './step-panel.js';
import { stepHeading, stepNumber } from './wording.js';

/** Clears the lane's name, which stays at the strip's left edge. */
const EDGE_PX = 32;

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

export interface Filmstrip {
  parts: HTMLElement[];
  /** The step with this index. By default, the one that ended the journey. */
  show(index?: number): void;
}

/** The steps in order, in a lane for each person, above the one that is chosen. */
export function filmstrip(journey: JourneyView, onChoice: (index: number) => void): Filmstrip {
  const { steps, failure } = journey;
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
  const last = failedAt < 0 ? steps.length - 1 : failedAt;
  const failed = steps[failedAt];
  // It keeps the failure in sight while another step is chosen.
  const reminder =
    failure &&
    failed &&
    h(
      'button',
      { class: 'reminder bad' },
      h('b', {}, `${stepNumber(failed.index)} failed: ${stepHeading(failed)}`),
      h('span', {}, failure.actual),
    );
  let chosen = last;

  function show(position: number): void {
    chosen = Math.min(Math.max(position, 0), steps.length - 1);
    for (const [each, button] of frames.entries()) {
      button.setAttribute('aria-selected', String(each === chosen));
      button.tabIndex = each === chosen ? 0 : -1;
    }
    if (reminder) reminder.hidden = chosen === failedAt;
    panel.replaceChildren(...stepPanel(journey, steps[chosen] as StepView));
    const { offsetLeft, offsetWidth } = frames[chosen] as HTMLElement;
    const least = offsetLeft + offsetWidth + EDGE_PX - strip.clientWidth;
    strip.scrollLeft = Math.min(Math.max(strip.scrollLeft, least), offsetLeft - EDGE_PX);
  }

  function choose(position: number): void {
    show(position);
    frames[chosen]?.focus({ preventScroll: true });
    onChoice((steps[chosen] as StepView).index);
  }

  for (const [position, button] of frames.entries()) {
    button.style.gridArea = `${people.indexOf(steps[position]?.person ?? '') + 1} / ${position + 2}`;
    button.addEventListener('click', () => choose(position));
  }
  reminder?.addEventListener('click', () => choose(failedAt));
  strip.addEventListener('keydown', (event) => {
    const next = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: steps.length }[event.key];
    if (next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    choose(next);
  });
  return {
    parts: [strip, reminder ?? [], panel].flat(),
    show(index) {
      const position = steps.findIndex((step) => step.index === index);
      show(position < 0 ? last : position);
    },
  };
}
