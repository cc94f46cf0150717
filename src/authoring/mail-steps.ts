/** Steps that take what a person would copy from a mail, which is another in every run. */

import { escapePattern } from '../base/text/matching.js';
import type { Mail } from '../mail/mail.js';

export interface MailQuery {
  to: string;
  subject?: string;
}

/** A subject may hold the code or an order's number. */
export function queryFor({ to, subject }: Mail): MailQuery {
  const [words = ''] = subject.split(/\S*\d\S*/).sort((one, other) => other.length - one.length);
  return { to: to[0] ?? '', ...(words.trim() && { subject: words.trim() }) };
}

/** The `fromEmail` that finds this code. By default, the first run of 4 to 8 digits. */
export function codeIn(
  mail: Mail,
  code = /(?<![\w/=.-])\d{4,8}(?![\w/-])/.exec(mail.text)?.[0],
): (MailQuery & { match: string }) | undefined {
  const at =
    code && /^(?=.*\d)[\dA-Z]{4,12}$/.test(code) ? mail.text.search(new RegExp(`\\b${code}\\b`)) : -1;
  if (!code || at < 0) return undefined;
  const lead = /\p{L}+:? $/u.exec(mail.text.slice(0, at))?.[0] ?? '';
  const characters = /^\d+$/.test(code) ? '\\d' : '[A-Z\\d]';
  return {
    ...queryFor(mail),
    match: `${lead ? escapePattern(lead) : '\\b'}(${characters}{${code.length}})\\b`,
  };
}
