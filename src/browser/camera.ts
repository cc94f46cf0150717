import { InvalidInputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import type { Box } from '../protocol/messages.js';
import { hasCode } from './errors.js';
import type { Tab } from './tab.js';

export interface Framing {
  /** `clip` is then in the page's coordinates, and otherwise in the viewport's. */
  fullPage?: boolean;
  clip?: Box;
  /** With no caret, and with endless animations at their start, so that two pictures can be equal. */
  still?: boolean;
  /** Quick and small, for people to look at. */
  jpeg?: boolean;
  /** A larger PNG, made sooner. */
  quick?: boolean;
  limitMs?: number;
}

const SCREENSHOT_MS = 10_000;

type Size = Pick<Box, 'width' | 'height'>;

const tooLarge = ({ width, height }: Size): InvalidInputError =>
  new InvalidInputError(
    `A picture of ${Math.ceil(width)} by ${Math.ceil(height)} px is too large. Leave out "fullPage", or choose a part with "clip".`,
  );

/** Of a full-page picture. Chromium would run out of memory or time, and not say why. */
async function checkedSize(tab: Tab, clip: Box | undefined, limitMs: number): Promise<Size> {
  const { cssContentSize: page } = await tab.within(limitMs, () => tab.cdp.send('Page.getLayoutMetrics'));
  const width = Math.min(page.width, clip?.width ?? page.width);
  const height = Math.min(page.height, clip?.height ?? page.height);
  if (Math.max(width, height) > LIMITS.pictureSide || width * height > LIMITS.picturePixels)
    throw tooLarge({ width, height });
  return { width, height };
}

export async function takePicture(
  tab: Tab,
  { fullPage, clip, still, jpeg, quick, limitMs = SCREENSHOT_MS }: Framing,
): Promise<Buffer> {
  if (fullPage || clip || still) {
    const size = fullPage && (await checkedSize(tab, clip, limitMs));
    return tab
      .within(limitMs, () =>
        tab.page.screenshot({ fullPage, clip, animations: still ? 'disabled' : 'allow', timeout: 0 }),
      )
      .catch((error) => {
        if (size && hasCode(error, 'picture-failed')) throw tooLarge(size);
        throw hasCode(error, 'clip-outside-page')
          ? new InvalidInputError('"clip" lies outside the page.')
          : error;
      });
  }
  const { data } = await tab.within(limitMs, () =>
    tab.cdp.send(
      'Page.captureScreenshot',
      jpeg ? { format: 'jpeg', quality: 60 } : { format: 'png', optimizeForSpeed: quick },
    ),
  );
  return Buffer.from(data, 'base64');
}
