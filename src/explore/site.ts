import { describePosition } from '../base/yaml/source.js';
import { type AppIndex, type Page, pageAt } from '../lowdefy/config/app-index.js';
import { findBlock } from '../lowdefy/config/find.js';
import { type BlockHints, hintsOf } from '../lowdefy/config/hints.js';
import { homePageIdOf } from '../lowdefy/pages-reached.js';
import { pageIdAt } from '../lowdefy/routes.js';
import type { ConfigRef } from '../protocol/config-ref.js';
import type { RunSetup } from '../runner/environment.js';

export const withoutIds = (path: string): string =>
  path.replace(/(?<=^|\/)(\d+|[^/]*\d{2}[^/]*)(?=\/|$)/g, '*');

/** The app under exploration: its address, and its config where it has one. */
export class Site {
  constructor(
    readonly url: string,
    readonly index: AppIndex | undefined,
  ) {}

  holds(address: string): boolean {
    return URL.canParse(address) && new URL(address).origin === new URL(this.url).origin;
  }

  /** As a journey names the page. A fragment counts when it is a route. Undefined outside the app. */
  pageIdAt(address: string): string | undefined {
    const id = this.holds(address) ? pageIdAt(this.url, address) : undefined;
    if (id === undefined) return undefined;
    const route = /^#!?\/.+/.exec(new URL(address).hash)?.[0] ?? '';
    return (id || (this.index && homePageIdOf(this.index)) || '/') + route;
  }

  /** The same for the pages of one kind, such as those of each order. */
  kindOfPage(address: string): string {
    return this.pageAt(address)?.id ?? withoutIds(this.pageIdAt(address) ?? 'outside');
  }

  /** How a journey opens this address. */
  startAt(address: string): Pick<RunSetup, 'pageId' | 'urlQuery'> {
    const query = new URL(address).searchParams;
    return { pageId: this.pageIdAt(address), ...(query.size > 0 && { urlQuery: Object.fromEntries(query) }) };
  }

  pageAt(address: string): Page | undefined {
    const { index } = this;
    if (!index || !this.holds(address)) return undefined;
    return pageAt(index, this.url, address) ?? index.pages.get(this.pageIdAt(address) ?? '');
  }

  hintsAt(address: string, blockId: string | undefined): BlockHints | undefined {
    const page = this.pageAt(address);
    const block = page && blockId !== undefined ? findBlock(page, blockId) : undefined;
    // A menu in the page's own block is none of that block's doing.
    return page && block && block !== page.blocks[0] ? hintsOf(page, block) : undefined;
  }

  /** Where a block or request is written. What a shared file puts on many pages has one place. */
  placeOf(address: string, { blockId, requestId }: ConfigRef): string | undefined {
    const page = this.pageAt(address);
    const request = page?.requests.find(({ id }) => id === requestId);
    const item = request ?? (page && blockId !== undefined ? findBlock(page, blockId) : undefined);
    return item && describePosition(item.at);
  }
}
