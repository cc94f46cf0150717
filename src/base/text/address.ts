/** An escaped / ? & = or # is data, and stays escaped: /orders is not the page that ?next=%2Forders shows. */
export function decodeAddress(address: string): string {
  const escaped = address.replace(/%(?=2F|3F|26|3D|23)/gi, '%25').replaceAll('&', '%26');
  return new URLSearchParams(`url=${escaped}`).get('url') ?? address;
}

/** By its name alone. A name that merely resolves to this machine is not known to. */
export const isLoopback = (url: string): boolean =>
  /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(new URL(url).hostname);
