/** Something in the app's config. With no block or request, it is the page. */
export interface ConfigRef {
  pageId?: string;
  blockId?: string;
  eventName?: string;
  actionId?: string;
  requestId?: string;
  endpointId?: string;
  /** The keys from there to a value. */
  path?: string[];
}
