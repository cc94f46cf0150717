import { readBundle } from '../base/bundles.js';
import type { PageOptions } from '../protocol/messages.js';
import type { MutatorOptions } from '../protocol/mutation.js';

/** Our in-page code, with its options. */
export function pageScript(options: PageOptions | MutatorOptions, bundle = 'page-script.js'): string {
  return `((PAGE_OPTIONS) => {${readBundle(bundle)}\n})(${JSON.stringify(options)});`;
}
