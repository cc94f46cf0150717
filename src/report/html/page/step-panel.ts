import type { FailureView, JourneyView, StepView } from '../data.js';
import { type Child, duration, h } from './dom.js';
import { stepPicture, visualDiff } from './pictures.js';
import { requestRows } from './requests.js';
import { stepNumber } from './wording.js';

function section(title: string, items: Child[]): Child {
  return items.length > 0 && h('section', {}, h('h4', {}, title), ...items);
}

function sides({ expected, actual }: FailureView): HTMLElement {
  return h(
    'dl',
    { class: 'verdict' },
    h('dt', {}, 'Expected'),
    h('dd', { class: 'expected' }, expected),
    h('dt', {}, 'Actual'),
    h('dd', { class: 'actual' }, actual),
  );
}

function leadLine(line: string): HTMLElement {
  const depth = line.startsWith('- ') ? '' : /^ {6}/.test(line) ? ' call' : ' action';
  const hasFailed = /^ {4}\S.*?: failed/.test(line);
  return h('p', { class: `lead${depth}${hasFailed ? ' bad' : ''}` }, line.replace(/^- |^ +/, ''));
}

/** One step in full. The one that ended the journey also has what the journey left: its requests and state. */
export function stepPanel(journey: JourneyView, step: StepView): HTMLElement[] {
  const failure = journey.failure?.index === step.index ? journey.failure : undefined;
  const isEnd = failure !== undefined || (!journey.failure && step === journey.steps.at(-1));
  const belongs = ({ index }: { index: number }): boolean => isEnd || index === step.index;
  const warnings = journey.warnings.filter(belongs);
  const notes = (failure?.notes ?? []).filter((note) => !warnings.some(({ message }) => message === note));
  const facts = [
    stepNumber(step.index),
    step.person,
    step.status !== 'skipped' && step.durationMs !== undefined && duration(step.durationMs),
    failure?.place,
  ];
  // A failure may be about a mail that went astray at any step.
  const mails = journey.mails.filter(({ steps }) => failure !== undefined || steps.includes(step.index));
  return [
    h('div', { class: 'seen' }, failure?.images ? visualDiff(failure.images) : stepPicture(step)),
    h(
      'div',
      { class: 'said' },
      h('p', { class: 'facts' }, facts.filter(Boolean).join(' · ')),
      h('h3', {}, h('b', {}, step.verb), ` ${step.detail}`),
      failure && sides(failure),
      section(
        'Clues',
        notes.map((note) => h('p', {}, note)),
      ),
      section('Where to look, likeliest first', (failure?.leads ?? []).map(leadLine)),
      section('Block', failure?.blockLocation ? [h('p', {}, failure.blockLocation)] : []),
      section(
        'App errors and warnings',
        warnings.map(({ kind, index, message }) =>
          h(
            'p',
            { class: 'warning' },
            h('b', {}, `${kind}, ${index < 0 ? 'while opening' : `step ${index}`}`),
            ` ${message}`,
          ),
        ),
      ),
      section('Requests', requestRows(journey.requests.filter(belongs), journey.requestsLeftOut)),
      section(
        failure ? 'All mail of the journey' : 'Mail',
        mails.map(({ to, subject, text }) =>
          h(
            'details',
            { class: 'mail' },
            h('summary', {}, h('b', {}, subject), ` to ${to.join(', ')}`),
            h('pre', {}, text),
          ),
        ),
      ),
      section('State', isEnd && journey.state ? [h('pre', { tabindex: '0' }, journey.state)] : []),
      section(
        'Files',
        (isEnd ? journey.links : []).map(({ name, path }) =>
          h('a', { class: 'file', href: path, target: '_blank' }, name),
        ),
      ),
    ),
  ];
}
