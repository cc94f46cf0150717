export interface Mail {
  /** The envelope's recipients, in lower case. */
  to: string[];
  subject: string;
  html?: string;
  /** The text part, or else the HTML as text. */
  text: string;
}

/** Where mail comes from: our SMTP sink, or the folder that a dev server writes. */
export interface MailSource {
  /** Resolves once the mail that is on its way in has been delivered. */
  catchUp(): Promise<void>;
  close(): Promise<void>;
}

export async function toMail(parts: {
  to: string[];
  subject?: string;
  html?: string;
  text?: string;
}): Promise<Mail> {
  const { subject = '', html } = parts;
  let text = parts.text ?? '';
  if (text.trim() === '' && html) {
    const { convert } = await import('html-to-text');
    const headings = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({
      selector,
      options: { uppercase: false },
    }));
    const cells = ['td', 'th'].map((selector) => ({ selector, format: 'block' }));
    const links = {
      selector: 'a',
      options: { linkBrackets: [' ', ' '] as [string, string], hideLinkHrefIfSameAsText: true },
    };
    const selectors = [...headings, ...cells, links, { selector: 'img', format: 'skip' }];
    text = convert(html, { wordwrap: false, selectors, limits: { maxDepth: 200 } });
  }
  return { to: parts.to.map((address) => address.toLowerCase()), subject, html, text };
}
