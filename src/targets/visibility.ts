/** Whether a person could see an element, scrolling if need be, and if not, why. */

/** Still in the page, and on the way out or already shut. */
const DEPARTED = [
  '.ag-opacity-zero',
  '.ant-drawer:not(.ant-drawer-open)',
  '.ant-modal[class*="-leave"]',
  ':is(.ant-select-dropdown, .ant-picker-dropdown, .ant-dropdown, .ant-popover, .ant-tooltip, .ant-menu-submenu-popup)[class*="-leave"]',
].join();

const PICTURES =
  'img, svg, canvas, video, audio, iframe, object, embed, input, textarea, select, button, progress, meter, hr';

export function clips(style: CSSStyleDeclaration): boolean {
  return style.overflowX !== 'visible' || style.overflowY !== 'visible';
}

/** Hides the element and all that is in it, whatever its children's own styles say. */
export function hidesContent(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.display === 'none' || style.opacity === '0' || element.matches(DEPARTED)) return true;
  if (style.clip === 'rect(0px, 0px, 0px, 0px)' || style.clipPath === 'inset(50%)') return true;
  if (!clips(style) || style.display === 'contents' || element === document.body) return false;
  const { width, height } = element.getBoundingClientRect();
  return width <= 1 || height <= 1;
}

function whyUndisplayed(element: Element): string {
  if (element.closest('[role=tabpanel]')?.checkVisibility() === false)
    return 'it is in a tab that is not selected';
  if (element.closest('details:not([open]), .ant-collapse-item:not(.ant-collapse-item-active)')) {
    return 'it is in a collapsed panel';
  }
  if (element.closest('[role=dialog], dialog')?.checkVisibility() === false)
    return 'it is in a closed dialog';
  return 'it or a parent has display: none';
}

function isContainingBlock(style: CSSStyleDeclaration, position: string): boolean {
  if (position !== 'absolute' && position !== 'fixed') return true;
  return style.transform !== 'none' || (position === 'absolute' && style.position !== 'static');
}

/** Why a box inside `holder` cannot be brought into view, following the parents that clip it. */
export function whyOutOfReach(box: DOMRect, holder: Element | null, position = 'static'): string | undefined {
  let { left, right, top, bottom } = box;
  for (let parent = holder; parent && parent !== document.body; parent = parent.parentElement) {
    if (parent === document.documentElement) break;
    const style = getComputedStyle(parent);
    if (style.display === 'contents' || !isContainingBlock(style, position)) continue;
    position = parent.matches(':modal, :popover-open') ? 'fixed' : style.position;
    if (!clips(style) || style.display === 'inline') continue;
    const frame = parent.getBoundingClientRect();
    if (frame.width <= 1 || frame.height <= 1) return 'it is in a collapsed panel';
    // These widgets do their own scrolling.
    const scrolls = (overflow: string): boolean =>
      overflow === 'auto' || overflow === 'scroll' || parent.matches('.ag-root *, .ant-select-dropdown *');
    if (scrolls(style.overflowX)) ({ left, right } = frame);
    if (scrolls(style.overflowY)) ({ top, bottom } = frame);
    const outsideX = style.overflowX !== 'visible' && (right <= frame.left || left >= frame.right);
    const outsideY = style.overflowY !== 'visible' && (bottom <= frame.top || top >= frame.bottom);
    if (outsideX || outsideY) return 'it is cut off by a parent with overflow: hidden';
  }
  const rightToLeft = getComputedStyle(document.documentElement).direction === 'rtl';
  const offScreen =
    position === 'fixed'
      ? right <= 0 || bottom <= 0 || left >= innerWidth || top >= innerHeight
      : (right + scrollX <= 0 && !rightToLeft) || bottom + scrollY <= 0;
  return offScreen ? 'it is off screen' : undefined;
}

/** Why the element's own box is not shown; undefined when it is. */
export function whyHidden(element: Element, { mayBeTransparent = false } = {}): string | undefined {
  if (!element.isConnected) return 'it has left the page';
  if (element.closest(DEPARTED)) {
    return element.closest('.ag-root') ? 'its row has been removed' : 'it is in a closed dialog or popup';
  }
  if (!element.checkVisibility()) return whyUndisplayed(element);
  if (!element.checkVisibility({ visibilityProperty: true })) return 'it is hidden with visibility: hidden';
  const opaque = (node: Element | null): boolean => {
    for (; node; node = node.parentElement) if (getComputedStyle(node).opacity === '0') return false;
    return true;
  };
  if (!element.checkVisibility({ opacityProperty: true })) {
    if (!opaque(element.parentElement)) return 'it is under a transparent parent (opacity: 0)';
    if (!mayBeTransparent) return 'it is transparent (opacity: 0)';
  }
  const style = getComputedStyle(element);
  const box = element.getBoundingClientRect();
  if (box.width === 0 || box.height === 0) return 'it has no size';
  if (style.opacity !== '0' && hidesContent(element, style)) return 'it is clipped to nothing';
  const position = element.matches(':modal, :popover-open') ? 'fixed' : style.position;
  return whyOutOfReach(box, element.parentElement, position);
}

export function isShown(element: Element): boolean {
  return whyHidden(element) === undefined;
}

function paints(element: Element, style: CSSStyleDeclaration): boolean {
  if (element.matches(PICTURES)) return true;
  if (element.shadowRoot?.hasChildNodes()) return true;
  if ([...element.childNodes].some((node) => node instanceof Text && node.data.trim() !== '')) return true;
  if (style.backgroundImage !== 'none' || style.boxShadow !== 'none') return true;
  if (!/^rgba\(.*, 0\)$/.test(style.backgroundColor) || /[1-9]/.test(style.borderWidth)) return true;
  return ['::before', '::after'].some((part) => /^"\S|^url/.test(getComputedStyle(element, part).content));
}

/**
 * Whether anything in the element is drawn. A block's wrapper has a size even when it is empty, and
 * none when its content floats, so its own box says little.
 */
export function showsSomething(element: Element): boolean {
  const style = getComputedStyle(element);
  if (hidesContent(element, style)) return false;
  if (style.display === 'contents') {
    const text = [...element.childNodes].some((node) => node instanceof Text && node.data.trim() !== '');
    if (text && element.parentElement && isShown(element.parentElement)) return true;
  } else if (paints(element, style) && isShown(element)) return true;
  return [...element.children].some(showsSomething);
}
