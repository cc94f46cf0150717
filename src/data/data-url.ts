/** MongoDB connection strings. They may list several hosts, which `URL` cannot read. */
import { CannotRunError } from '../base/errors.js';
import { quote } from '../base/text/wording.js';

export interface Address {
  /** The hosts in one spelling. Unlike the string, this may be shown. */
  server: string;
  /** Empty when the string names none. */
  database: string;
}

const CONNECTION_STRING = /^mongodb(\+srv)?:\/\/(?:[^/?@]*@)?([^/?@]+)(?:\/([^?@]*))?(?:\?.*)?$/;

export const isSystemDatabase = (name: string): boolean => /^(admin|local|config)$/i.test(name);

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function parseAddress(url: string): Address | undefined {
  const [, srv, hosts, database = ''] = CONNECTION_STRING.exec(url) ?? [];
  const spell = (host: string): string =>
    (srv || /:\d+$/.test(host) ? host : `${host}:27017`).replace(/^(127\.0\.0\.1|\[::1\]):/, 'localhost:');
  return hosts === undefined
    ? undefined
    : { server: hosts.toLowerCase().split(',').map(spell).sort().join(), database: decoded(database) };
}

export const describeAddress = ({ server, database }: Address): string =>
  `database ${quote(database)} at ${server}`;

/** The passwords and tokens in a connection string, even in one that is malformed. */
export function credentialsIn(url: string): string[] {
  const password = /^[^/]*\/\/[^:/]*:(.*)@/s.exec(url)?.[1] ?? [];
  const options = Array.from(
    url.matchAll(/[?&](?:\w*password|authMechanismProperties)=([^&]+)/gi),
    ([, value = '']) => value,
  );
  return [password, options].flat().flatMap((secret) => [secret, decoded(secret)]);
}

/** Its errors never repeat the string. */
export function readDataUrl(url: string): Address {
  const address = parseAddress(url);
  const example = 'such as mongodb://localhost:27017/shop_journeys';
  if (!address)
    throw new CannotRunError(
      `--data-url is not a MongoDB address ${example}. In a password, write @ : / ? as %40 %3A %2F %3F.`,
    );
  if (address.database === '')
    throw new CannotRunError(
      `--data-url names no database. End it with one that is for journeys alone, ${example}.`,
    );
  if (isSystemDatabase(address.database))
    throw new CannotRunError(
      `--data-url names ${quote(address.database)}, which is MongoDB's own database. Name one that is for journeys alone.`,
    );
  return address;
}
