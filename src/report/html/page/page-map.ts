import type { PageReach } from '../../../suite/report-types.js';
import { choose, chosen } from './address.js';
import { h } from './dom.js';
import { count } from './wording.js';

function reachOf({ journeys, controls }: PageReach): 'none' | 'part' | 'whole' {
  if (journeys.length === 0) return 'none';
  return controls && controls.reached < controls.total ? 'part' : 'whole';
}

/** A tile for each page, coloured by how far the journeys reach into it. A click keeps only those that show it. */
export function pageMap(pages: PageReach[], onChoice: () => void): { element: HTMLElement; mark(): void } {
  const tiles = pages.map((page) => {
    const { id, journeys, controls } = page;
    const tile = h(
      'button',
      { class: `tile reach-${reachOf(page)}`, value: id },
      h('b', {}, id),
      h('span', {}, journeys.length > 0 ? count(journeys.length, 'journey') : 'No journey'),
      controls &&
        controls.total > 0 &&
        h('span', {}, `${controls.reached} of ${count(controls.total, 'control')}`),
    );
    tile.addEventListener('click', () => {
      choose({ page: chosen('page') === id ? '' : id });
      mark();
      onChoice();
    });
    return tile;
  });
  function mark(): void {
    for (const tile of tiles) tile.setAttribute('aria-pressed', String(tile.value === chosen('page')));
  }
  return { element: h('section', { class: 'map', 'aria-label': 'Pages' }, ...tiles), mark };
}
