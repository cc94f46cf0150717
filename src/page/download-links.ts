/** The downloads that links have asked for. The browser tells of one only when its server has answered. */
import type { Notice } from '../protocol/messages.js';

const asked: Notice[] = [];

export function watchDownloadLinks(): void {
  navigation.addEventListener('navigate', ({ downloadRequest, destination: { url } }) => {
    if (downloadRequest !== null && url.startsWith('http')) asked.push({ kind: 'download-asked', url });
  });
}

export const takeAskedDownloads = (): Notice[] => asked.splice(0);
