import { createHash } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

/** A name that is safe in any file system. `identity` keeps apart names that would come out alike. */
export function fileName(name: string, identity?: string): string {
  const slug = [...name.normalize('NFC').replace(/[^\p{L}\p{N}_]+/gu, '-')]
    .slice(0, 50)
    .join('')
    .replace(/^-|-$/g, '');
  if (identity === undefined) return slug || 'unnamed';
  return `${slug && `${slug}-`}${createHash('sha1').update(identity).digest('hex').slice(0, 6)}`;
}

export async function writeArtifact(path: string, content: Buffer | string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, content, { fsync: false });
}
