/** The browser's own alerts, confirms and prompts. Each blocks its page until it is answered. */
import type { Dialog } from 'playwright-core';
import type { Changes } from '../base/changes.js';
import { quote } from '../base/text/wording.js';

export type DialogAnswer = 'accept' | 'dismiss' | { answer: string };

export class NativeDialogs {
  private awaited?: { answer: DialogAnswer; isMet: boolean; other?: string };

  constructor(
    private readonly changes: Changes,
    private readonly warn: (message: string) => void,
  ) {}

  /** Gives `answer` to the first confirm or prompt that `action` opens. Returns what was wrong, when none took it. */
  async answerDuring(
    answer: DialogAnswer,
    action: () => Promise<void>,
    limitMs: number,
  ): Promise<string | undefined> {
    const deadline = performance.now() + limitMs;
    const awaited: NativeDialogs['awaited'] = { answer, isMet: false };
    this.awaited = awaited;
    try {
      await action();
      if (await this.changes.until(() => awaited.isMet, deadline - performance.now())) return undefined;
      return awaited.other ?? 'none opened. For a dialog that the page draws itself, click its button';
    } finally {
      this.awaited = undefined;
    }
  }

  meet(dialog: Dialog): void {
    // Its tab may close first.
    this.reply(dialog).catch(() => {});
  }

  private reply(dialog: Dialog): Promise<void> {
    const type = dialog.type();
    const named = `the ${type} ${quote(dialog.message())}`;
    const { awaited } = this;
    if (type === 'beforeunload') return dialog.accept();
    if (!awaited || awaited.isMet || type === 'alert') {
      if (awaited) awaited.other ??= `only ${named} opened`;
      this.warn(`Accepted ${named}.`);
      return dialog.accept(dialog.defaultValue());
    }
    const { answer } = awaited;
    if (typeof answer === 'object' && type === 'confirm') {
      awaited.other = `${named} opened, which takes no text, and was dismissed`;
      return dialog.dismiss();
    }
    awaited.isMet = true;
    this.changes.notify();
    if (answer === 'dismiss') return dialog.dismiss();
    return dialog.accept(answer === 'accept' ? dialog.defaultValue() : answer.answer);
  }
}
