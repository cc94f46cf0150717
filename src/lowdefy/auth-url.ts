/** The address to which an app sends people when they sign in. */
import { variableOf } from './app-variables.js';
import { variableInCommand } from './dev-script.js';

export interface AuthUrl {
  name: string;
  url: URL;
}

/** Those that name a port on this machine. Of two, Auth.js takes the first. */
export function localAuthUrls(directory: string, command: string): AuthUrl[] {
  return ['AUTH_URL', 'NEXTAUTH_URL'].flatMap((name) => {
    const value = variableInCommand(directory, command, name) ?? variableOf(directory, name) ?? '';
    const url = URL.canParse(value) ? new URL(value) : undefined;
    const isLocal = url?.protocol === 'http:' && /^(localhost|127\.0\.0\.1|\[::1\])$/.test(url.hostname);
    return isLocal && url.port !== '' ? { name, url } : [];
  });
}

/** The variables that move those addresses to the port which the app is given. */
export function movedTo(port: number, authUrls: AuthUrl[]): Record<string, string> {
  return Object.fromEntries(
    authUrls
      .filter(({ url }) => url.port !== String(port))
      .map(({ name, url }) => [name, `http://${url.hostname}:${port}${url.pathname.replace(/\/$/, '')}`]),
  );
}
