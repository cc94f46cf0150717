import { decodeAddress } from '../base/text/address.js';

export const pageTitle = (): string => document.title;
export const pageAddress = (): string => location.href;

/** In the address as it is, or with its escapes decoded. */
export function addressContains(part: string): boolean {
  const { href } = location;
  return href.includes(part) || decodeAddress(href).includes(part);
}
