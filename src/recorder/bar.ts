/**
 * The bar. It is drawn in a closed shadow root of the body, so the app has no element more, and no selector
 * reaches it. It takes no events itself: a modal dialog would make it inert, and the app would hear of them.
 */

import { pageBody } from '../page/dom.js';
import type { Point } from '../protocol/messages.js';
import type { BarLine } from '../protocol/recording.js';
import { controlsIn } from '../targets/controls.js';

export const BUTTONS = ['Check', 'Undo', 'Move', 'Finish'] as const;
export type BarButton = (typeof BUTTONS)[number];

const SHOWN_LINES = 6;
const MARGIN_PX = 12;
const CORNERS = ['bottom right', 'bottom left', 'top right', 'top left'];

const STYLE = `
  .bar, .mark { all: initial; position: fixed; pointer-events: none; box-sizing: border-box; }
  .bar { width: min(380px, 100vw - ${2 * MARGIN_PX}px); padding: 8px 10px; border-radius: 8px; background: #1c2230;
    color: #f1f3f8; font: 12px/18px system-ui, sans-serif; box-shadow: 0 2px 12px #0006; direction: ltr; }
  .bar.faded { opacity: 0.2; }
  .top { top: ${MARGIN_PX}px; } .bottom { bottom: ${MARGIN_PX}px; }
  .left { left: ${MARGIN_PX}px; } .right { right: ${MARGIN_PX}px; }
  .row { display: flex; gap: 6px; align-items: center; }
  .title { flex: 1; font-weight: 600; white-space: nowrap; }
  .title::before { content: '●'; color: #ff5c5c; margin-right: 6px; }
  .button { padding: 2px 8px; border-radius: 4px; background: #39425a; }
  .button.hot { background: #55628a; } .button.on { background: #2f6fed; }
  .line { font: 11px/17px ui-monospace, monospace; white-space: pre; overflow: hidden; text-overflow: ellipsis; }
  .line.check { color: #8fd6a4; padding-left: 12px; }
  .lines:not(:empty) { margin-bottom: 6px; }
  .mark { border: 2px solid #2f6fed; background: #2f6fed22; border-radius: 3px; }`;

function part(className: string, ...content: (Node | string)[]): HTMLElement {
  const element = document.createElement('div');
  element.className = className;
  element.append(...content);
  return element;
}

const holds = ({ left, right, top, bottom }: DOMRect, { x, y }: Point): boolean =>
  x >= left && x <= right && y >= top && y <= bottom;

export class Bar {
  private readonly title = part('title', 'Recording');
  private readonly lines = part('lines');
  private readonly buttons = new Map(BUTTONS.map((name) => [name, part('button', name)]));
  private readonly panel = part('bar', this.lines, part('row', this.title, ...this.buttons.values()));
  private readonly mark = part('mark');
  private body?: Element;
  private corner = 0;
  private wasMoved = false;
  private hasPointer = false;

  /** Call it whenever the page has changed: it may have a new body, a dialog over the bar, or a control under it. */
  keepInPlace(): void {
    const body = pageBody();
    if (!body) return;
    if (body !== this.body) this.mount(body);
    for (const layer of [this.mark, this.panel]) {
      layer.hidePopover();
      layer.showPopover();
    }
    if (!this.wasMoved && !this.hasPointer) this.dodge(body);
  }

  show(lines: BarLine[]): void {
    const shown = lines
      .slice(-SHOWN_LINES)
      .map(({ text, isCheck }) => part(isCheck ? 'line check' : 'line', text));
    const earlier = lines.length - shown.length;
    this.lines.replaceChildren(...(earlier > 0 ? [part('line', `… ${earlier} earlier`)] : []), ...shown);
  }

  moveOn(): void {
    this.wasMoved = true;
    this.place((this.corner + 1) % CORNERS.length);
  }

  buttonAt(point: Point): BarButton | undefined {
    return BUTTONS.find((name) => holds((this.buttons.get(name) as Element).getBoundingClientRect(), point));
  }

  /** Away from its buttons it fades, since a press there goes through to the page. */
  follow(point: Point): void {
    const hot = this.buttonAt(point);
    this.hasPointer = holds(this.panel.getBoundingClientRect(), point);
    this.panel.classList.toggle('faded', holds(this.lines.getBoundingClientRect(), point));
    for (const [name, button] of this.buttons) button.classList.toggle('hot', name === hot);
  }

  setPointing(isPointing: boolean): void {
    this.title.textContent = isPointing ? 'Click a thing' : 'Recording';
    this.buttons.get('Check')?.classList.toggle('on', isPointing);
    this.outline(undefined);
  }

  outline(element: Element | undefined): void {
    const { x = 0, y = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
    this.mark.style.cssText = element
      ? `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`
      : 'visibility: hidden';
  }

  private mount(body: Element): void {
    this.body = body;
    const root = body.attachShadow({ mode: 'closed' });
    // A page's content security policy has no say over a sheet that a script makes.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    for (const layer of [this.mark, this.panel]) layer.popover = 'manual';
    root.append(document.createElement('slot'), this.mark, this.panel);
    this.outline(undefined);
    this.place(this.corner);
  }

  private place(corner: number): void {
    this.corner = corner;
    this.panel.className = `bar ${CORNERS[corner]}`;
  }

  /** It stays where it is, unless another corner has fewer controls under it. */
  private dodge(body: Element): void {
    const boxes = Array.from(controlsIn([body]), ({ surface }) => surface.getBoundingClientRect());
    const { width, height } = this.panel.getBoundingClientRect();
    const covered = CORNERS.map((corner) => {
      const x = corner.endsWith('left') ? MARGIN_PX : innerWidth - MARGIN_PX - width;
      const y = corner.startsWith('top') ? MARGIN_PX : innerHeight - MARGIN_PX - height;
      return boxes.filter(
        (box) => box.right > x && box.left < x + width && box.bottom > y && box.top < y + height,
      ).length;
    });
    const fewest = Math.min(...covered);
    if (covered[this.corner] !== fewest) this.place(covered.indexOf(fewest));
  }
}
