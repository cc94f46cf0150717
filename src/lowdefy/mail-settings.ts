import { join } from 'node:path';
import { variableOf } from './app-variables.js';

export const MAIL_PORT_VARIABLE = 'LOWDEFY_DEV_SMTP_PORT';

/** The port that the app sends mail to, as the shell or else the app's `.env` gives it. */
export function mailPortSetting(configDirectory: string): string | undefined {
  return variableOf(configDirectory, MAIL_PORT_VARIABLE);
}

/** Where a Lowdefy 7 dev server, which takes mail itself, writes it. */
export const mailFolderOf = (configDirectory: string): string => join(configDirectory, '.lowdefy', 'mail');
