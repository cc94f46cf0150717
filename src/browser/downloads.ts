/** The files that one person's last action saved. Playwright deletes them with the context, which is never reused after one. */
import { readFile, stat } from 'node:fs/promises';
import type { Download, Response } from 'playwright-core';

export interface SavedFile {
  name: string;
  /** Where it is, once all of it has come. */
  path?: string;
  /** Why it is no download, or none yet. */
  fault?: string;
}

const takeFrom = (urls: string[], url: string): boolean =>
  urls.includes(url) && urls.splice(urls.indexOf(url), 1).length > 0;

export class Downloads {
  /** How many have begun, since the context was made. */
  begun = 0;
  ofLastAction: SavedFile[] = [];

  /** A script may save an error's body as if it were the file. */
  private refusals: Response[] = [];
  /** The addresses that this action's links asked for, and those that began to download. Either may be told first. */
  private asked: string[] = [];
  private answered: string[] = [];
  /** What the links of earlier actions still wait for. */
  private askedEarlier: string[] = [];

  beginAction(): void {
    this.askedEarlier.push(...this.asked.filter((url) => !takeFrom(this.answered, url)));
    [this.ofLastAction, this.refusals, this.asked, this.answered] = [[], [], [], []];
  }

  /** For the next person. */
  forget(): void {
    [this.asked, this.askedEarlier] = [[], []];
    this.beginAction();
  }

  /** The browser only tells of a link's download once the server has answered, which may be actions later. */
  noteAsked(url: string): void {
    this.asked.push(url);
  }

  noteResponse(response: Response): void {
    if (response.status() >= 400 && ['fetch', 'xhr'].includes(response.request().resourceType()))
      this.refusals.push(response);
  }

  add(download: Download): void {
    this.begun += 1;
    const url = download.url();
    if (takeFrom(this.askedEarlier, url)) return;
    this.answered.push(url);
    const file: SavedFile = { name: download.suggestedFilename(), fault: 'is still on its way' };
    this.ofLastAction.push(file);
    const { refusals } = this;
    download
      .path()
      .then(async (path) => Object.assign(file, { path, fault: await this.faultOf(url, path, refusals) }))
      .catch(() => {
        file.fault = 'failed: the server refused it, or broke off';
      });
  }

  private async faultOf(url: string, path: string, refusals: Response[]): Promise<string | undefined> {
    for (const refusal of url.startsWith('http') ? [] : refusals)
      if (await isBodyOf(refusal, path))
        return `is the server's error: ${new URL(refusal.url()).pathname} was answered with status ${refusal.status()}`;
    return undefined;
  }
}

function lengthOf(response: Response): number | undefined {
  const { 'content-length': length, 'content-encoding': encoding } = response.headers();
  return length === undefined || encoding ? undefined : Number(length);
}

async function isBodyOf(response: Response, path: string): Promise<boolean> {
  const { size } = await stat(path);
  const body = await response.body().catch(() => undefined);
  if (body?.length) return body.length === size && body.equals(await readFile(path));
  // The browser keeps no copy of a body that was read as a blob. With no stated length either, it may be this file.
  return (lengthOf(response) ?? size) === size;
}
