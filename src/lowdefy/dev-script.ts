/** What a dev command says about itself, through the scripts of package.json that it runs. */
import { join } from 'node:path';
import { readQuietly } from './app-folder.js';

export const LOWDEFY_DEV = /\blowdefy(@\S+)? dev\b/;
const RUNS_SCRIPT = /^(?:npm run(?:-script)?|(?:pnpm|yarn|bun)(?: run)?) (?:(?:-s|--silent) )?([\w:.-]+)/;
const DEEPEST_SCRIPT = 5;

export const scriptsOf = (directory: string): Record<string, string> =>
  readQuietly(join(directory, 'package.json'), JSON.parse)?.scripts ?? {};

const commandsIn = (line: string): string[] => line.split(/[&|;]+/).map((part) => part.trim());

/** The command, then the script that it ends by running, and so on. */
function linesOf(directory: string, command: string): string[] {
  const scripts = scriptsOf(directory);
  const lines = [command];
  while (lines.length <= DEEPEST_SCRIPT) {
    const name = RUNS_SCRIPT.exec(commandsIn(lines.at(-1) as string).at(-1) as string)?.[1];
    const script = name === undefined ? undefined : scripts[name];
    if (typeof script !== 'string') break;
    lines.push(script);
  }
  return lines;
}

/** The part of a line that starts the app. Another program in the line may have a port of its own. */
function serverPartOf(line: string): string {
  const commands = commandsIn(line);
  const quoted = Array.from(line.matchAll(/"([^"]*)"|'([^']*)'/g), (match) => match[1] ?? match[2] ?? '');
  const lowdefy = [...quoted, ...commands].find((part) => LOWDEFY_DEV.test(part));
  return lowdefy ?? (quoted.some((part) => part.includes('--port')) ? '' : (commands.at(-1) as string));
}

/** The port that the command gives the app, whatever we put in `PORT`. */
export function portInCommand(directory: string, command: string): number | undefined {
  const parts = linesOf(directory, command).map(serverPartOf);
  // Flags are handed inwards, after the script's own, and the last one wins. Of variables, the innermost does.
  const flags = parts.flatMap(
    (part) => [...part.matchAll(/(?:^|\s)--port[ =]["']?(\d+)/g)].at(-1)?.[1] ?? [],
  );
  const variables = parts.flatMap((part) => /(?:^|\s)PORT=["']?(\d+)/.exec(part)?.[1] ?? []);
  const port = flags[0] ?? variables.at(-1);
  return port === undefined ? undefined : Number(port);
}

/** A variable as the command itself sets it. */
export function variableInCommand(directory: string, command: string, name: string): string | undefined {
  const assignment = new RegExp(`(?:^|\\s)${name}=["']?([^\\s"']+)`);
  return linesOf(directory, command)
    .flatMap((line) => assignment.exec(line)?.[1] ?? [])
    .at(-1);
}

/** Whether a flag that is added to the command reaches `lowdefy dev`, which does not have it yet. */
export function takesFlag(directory: string, command: string, flag: string): boolean {
  const lines = linesOf(directory, command);
  const last = (commandsIn(lines.at(-1) as string).at(-1) as string).replace(/"[^"]*"|'[^']*'/g, '');
  // An npm inside a script would keep the flag for itself.
  const isHandedOn = lines.slice(1, -1).every((line) => !/\bnpm /.test(line) || / --( |$)/.test(line));
  return isHandedOn && LOWDEFY_DEV.test(last) && !lines.some((line) => line.includes(flag));
}
