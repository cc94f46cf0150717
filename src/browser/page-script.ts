import { readBundle } from '../base/bundles.js';
import type { PageOptions } from '../protocol/messages.js';

/** Our in-page code, with its options. */
export function pageScript(options: PageOptions, bundle = 'page-script.js'): string {
  return `((PAGE_OPTIONS) => {${readBundle(bundle)}\n})(${JSON.stringify(options)});`;
}
