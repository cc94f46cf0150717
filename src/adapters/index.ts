import type { Adapter } from '../targets/adapter.js';
import { agGrid } from './ag-grid/index.js';
import { antd } from './antd/index.js';
import { aria } from './aria/index.js';
import { editors } from './editors/index.js';
import { elementPlus } from './element-plus/index.js';
import { html } from './html/index.js';
import { lowdefyMarkup } from './lowdefy/index.js';

/** Libraries first, then the standards that they build on. */
export const ADAPTERS: Adapter[] = [agGrid, antd, elementPlus, lowdefyMarkup, editors, html, aria];
