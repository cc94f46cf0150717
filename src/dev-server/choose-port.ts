import { NothingCanRunError } from '../base/errors.js';
import { localAuthUrls, movedTo } from '../lowdefy/auth-url.js';
import { portInCommand } from '../lowdefy/dev-script.js';
import { claimPort } from './ports.js';

export interface Address {
  port: number;
  /** The name that sign-in uses for this machine. Cookies belong to it. */
  hostname?: string;
  /** What keeps sign-in on that port. */
  variables: Record<string, string>;
}

/** The command's own port, else the one that was asked for, else the one that sign-in needs, else any. */
export async function choosePort(
  directory: string,
  command: string,
  asked: number | undefined,
): Promise<Address> {
  const own = portInCommand(directory, command);
  if (own && asked && own !== asked)
    throw new NothingCanRunError(
      `The dev command "${command}" sets its own port, ${own}, so it would not listen on ${asked}. Leave out one of the two.`,
    );
  const authUrls = localAuthUrls(directory, command);
  const [auth] = authUrls;

  const claim = (): Promise<number> => {
    if (own) return claimPort(own, 'free it, or take the port out of the dev script');
    if (asked || !auth) return claimPort(asked);
    // Another app may have that port, or this one in another worktree.
    return claimPort(Number(auth.url.port)).catch(() => claimPort());
  };
  const port = await claim();
  return { port, hostname: auth?.url.hostname, variables: movedTo(port, authUrls) };
}
