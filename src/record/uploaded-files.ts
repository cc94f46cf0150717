import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeWhole } from '../base/write-whole.js';
import type { Roots } from '../journey/project-files.js';

const FOLDER = '_files';

/** Keeps a copy of what the person uploaded, since a page is not told where a file came from. */
export class UploadedFiles {
  private readonly contents = new Map<string, Buffer>();

  constructor(private readonly roots: Roots) {}

  /** A name that another file has gets a folder, so that the app still sees the same name. */
  readonly pathOf = ({ name, base64 }: { name: string; base64: string }): string => {
    const content = Buffer.from(base64, 'base64');
    for (let number = 1; ; number += 1) {
      const path = [FOLDER, ...(number > 1 ? [number] : []), basename(name)].join('/');
      const stored = this.roots.map((root) => join(root, path)).find(existsSync);
      const known = this.contents.get(path) ?? (stored === undefined ? undefined : readFileSync(stored));
      if (!known) this.contents.set(path, content);
      if (!known || known.equals(content)) return path;
    }
  };

  /** Only those that the journey's text names. */
  save(journeyText: string): void {
    for (const [path, content] of this.contents)
      if (journeyText.includes(JSON.stringify(path))) writeWhole(join(this.roots[1], path), content);
  }
}
