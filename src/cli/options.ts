import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Schema } from '../base/schema/schema.js';
import { settingKeys } from '../project/settings.js';
import type { Shard } from '../suite/select.js';
import { LOG_LEVELS } from './log.js';

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(minimum: number, maximum: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= minimum && Number(text) <= maximum) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${minimum} to ${maximum}.`);
  };
}

export function fraction(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.9.');
}

export function shard(text: string): Shard {
  const [, index, total] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (index && total && index <= total) return { index, total };
  throw new InvalidArgumentError('Give i/n with i from 1 to n, such as 1/4.');
}

function settingOption(key: string, schema: Schema): Option {
  const flag = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const { type, description, minimum = 0, maximum = 0, items } = schema;
  if (type?.includes('boolean')) return new Option(flag, description);
  if (type?.includes('integer'))
    return new Option(`${flag} <${key === 'timeout' ? 'ms' : 'n'}>`, description).argParser(
      wholeNumber(minimum, maximum),
    );
  if (schema.enum) return new Option(`${flag} <value>`, description).choices(schema.enum as string[]);
  const help = items?.enum ? `${description}: ${items.enum.join(', ')}. Repeatable` : description;
  return new Option(`${flag} <value>`, help).argParser((value: string, earlier?: string | string[]) => {
    const objection = value === '' ? 'It is empty.' : schema.rule?.(value);
    if (objection)
      throw new InvalidArgumentError(typeof objection === 'string' ? objection : objection.message);
    return items ? collect(value, earlier as string[] | undefined) : value;
  });
}

/** The flags of every command that runs journeys. They have no defaults, which would override the settings file. */
export function withSettings(command: Command): Command {
  for (const [key, schema] of Object.entries(settingKeys)) command.addOption(settingOption(key, schema));
  return command
    .option('--no-strict', 'Undo strict from the settings file')
    .option('--config-directory <path>', "The app's folder (default: the working directory)")
    .option('--dev-directory <path>', 'Passed on to a dev server that we start')
    .option('--ref-resolver <path>', 'Passed on to a dev server that we start')
    .option('--disable-telemetry', 'Passed on to a dev server that we start')
    .addOption(new Option('--log-level <level>', 'How much to print').choices(LOG_LEVELS).default('info'));
}

export function browserAddress(text: string): string {
  const url = /^\d+$/.test(text)
    ? `http://127.0.0.1:${text}`
    : text.includes('://')
      ? text
      : `http://${text}`;
  if (URL.canParse(url)) return url;
  throw new InvalidArgumentError('Give an address such as http://127.0.0.1:9222.');
}

export function withToolFlags(command: Command): Command {
  return command
    .addOption(new Option('--tools <set>', 'Which tools MCP offers').choices(['default', 'all']))
    .option('--allow-authoring', 'Add the tools that write journeys and checkpoints')
    .option('--attach <address>', 'The CDP address of your own browser, for source: "tab"', browserAddress);
}
