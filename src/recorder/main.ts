/** The entry of the script that a tab gets while a person is being recorded. */

import { watchTypedText } from '../adapters/aria/typed-text.js';
import { ADAPTERS } from '../adapters/index.js';
import { lowdefyApp } from '../adapters/lowdefy/index.js';
import { watchShadowRoots } from '../page/dom.js';
import { TELL_RECORDING } from '../protocol/recording.js';
import { useAdapters } from '../targets/adapter.js';
import { rememberNavigationBars } from '../targets/layers.js';
import { showBar } from './bar-input.js';
import { isTop, listen, lookSoon, onLook, tell, watchPage } from './channel.js';
import { watchHovering } from './hovering.js';
import { InputInPlay, passwordsInPage } from './input-in-play.js';
import { watchKeyboard } from './keyboard.js';
import { watchNavigation } from './navigation.js';
import { watchPointer } from './pointer.js';
import { watchPressListeners } from './press-intent.js';
import { watchUploads } from './uploads.js';

// Taking the global away hides it from the app, and tells a second copy of this script that it is not needed.
if (TELL_RECORDING in window && location.protocol !== 'about:') {
  Reflect.deleteProperty(window, TELL_RECORDING);
  useAdapters(ADAPTERS, lowdefyApp);
  if (isTop) showBar();
  for (const type of ['pointerdown', 'keydown'] as const) listen(type, rememberNavigationBars);
  watchShadowRoots();
  watchTypedText();
  watchHovering();
  watchPointer();
  watchKeyboard();
  watchUploads();
  watchPressListeners();
  if (isTop) watchNavigation();
  onLook(() => InputInPlay.current?.update());
  onLook(() => {
    const values = passwordsInPage();
    if (values.length > 0) tell({ type: 'passwords', values });
  });
  watchPage();
  lookSoon();
}
