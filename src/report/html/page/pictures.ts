import type { FailureView, StepView } from '../data.js';
import { h } from './dom.js';

const open = (path: string, ...content: Node[]): HTMLElement =>
  h('a', { class: 'picture', href: path, target: '_blank' }, ...content);

export function stepPicture({ picture, outline, url, status }: StepView): HTMLElement {
  if (!picture)
    return h(
      'p',
      { class: 'empty' },
      status === 'skipped' ? 'This step did not run.' : 'The page gave no picture.',
    );
  const image = h('img', { src: picture, alt: 'The page after this step' });
  const link = open(picture, image);
  if (outline) {
    image.addEventListener('load', () => {
      const share = (pixels: number, whole: number): string => `${(100 * pixels) / whole}%`;
      const { naturalWidth: width, naturalHeight: height } = image;
      const mark = h('span', { class: 'outline' });
      Object.assign(mark.style, {
        left: share(outline.x, width),
        top: share(outline.y, height),
        width: share(outline.width, width),
        height: share(outline.height, height),
      });
      link.append(mark);
    });
  }
  return h('figure', {}, h('figcaption', {}, url ?? ''), link);
}

/** The new picture over the baseline. The further the slider goes towards Actual, the more of that shows. */
function comparison(expected: string, actual: string): HTMLElement {
  const [before, after] = [
    h('img', { src: expected, alt: 'Expected', draggable: 'false' }),
    h('img', { src: actual, alt: 'Actual', draggable: 'false' }),
  ];
  const stack = h('div', { class: 'stack' }, h('div', {}, before), h('div', { class: 'after' }, after));
  // Pictures of different sizes keep one scale.
  for (const image of [after, before]) {
    image.addEventListener('load', () => {
      const widest = Math.max(after.naturalWidth, before.naturalWidth);
      stack.style.maxWidth = `${widest}px`;
      for (const each of [after, before]) each.style.width = `${(100 * each.naturalWidth) / widest}%`;
    });
  }
  const slider = h('input', {
    type: 'range',
    min: '0',
    max: '100',
    value: '50',
    'aria-label': 'How much of the actual picture is shown',
  });
  const split = (): void => stack.style.setProperty('--split', `${slider.value}%`);
  const drag = (event: PointerEvent): void => {
    if (!stack.hasPointerCapture(event.pointerId)) return;
    const { left, width } = stack.getBoundingClientRect();
    slider.valueAsNumber = (100 * (event.clientX - left)) / width;
    split();
  };
  slider.addEventListener('input', split);
  stack.addEventListener('pointermove', drag);
  stack.addEventListener('pointerdown', (event) => {
    stack.setPointerCapture(event.pointerId);
    drag(event);
  });
  const link = (name: string, href: string): HTMLElement =>
    h('a', { href, target: '_blank', title: 'Open at full size' }, name);
  return h(
    'figure',
    {},
    h('figcaption', { class: 'sides' }, link('Expected', expected), slider, link('Actual', actual)),
    stack,
  );
}

export function visualDiff({ expected, actual, diff }: NonNullable<FailureView['images']>): HTMLElement {
  const captioned = (caption: string, path?: string): HTMLElement | undefined =>
    path
      ? h('figure', {}, h('figcaption', {}, caption), open(path, h('img', { src: path, alt: caption })))
      : undefined;
  return h(
    'div',
    {},
    expected && actual ? comparison(expected, actual) : captioned('Actual', actual),
    captioned('Difference', diff),
  );
}
