/** The stated limits. docs/limits.md lists them. */
export const LIMITS = {
  steps: 1000,
  people: 20,
  cases: 1000,
  /** Rows of a grid that a negative check scrolls through. */
  sweptRows: 200,
  /** The same for a virtual list, in heights of its viewport. */
  sweptScreens: 100,
  nesting: 64,
  /** Values in one file, after its aliases, `_ref`s and cases are expanded. */
  fileValues: 500_000,
  /** Of all the files of an app's config together. */
  configBytes: 32 * 1024 * 1024,
  configKeysAndValues: 2_500_000,
  mailBytes: 10 * 1024 * 1024,
  /** Kept for one journey; older ones are dropped. */
  mails: 10_000,
  /** Of the mails kept for one journey. Past it, older ones lose their bodies. */
  mailCharacters: 30_000_000,
  /** Of one screenshot. */
  pictureSide: 60_000,
  picturePixels: 80_000_000,
  patternMs: 250,
  bodyBytes: 1024 * 1024,
  /** A longer message to the MCP server is refused unread. */
  stdioLineBytes: 8 * 1024 * 1024,
  /** The PNGs of one journey's `screenshot` steps, which its result holds in memory. */
  screenshotBytes: 80 * 1024 * 1024,
  /** What the calls to `serve` and `mcp` leave in one output folder. */
  callFolders: 200,
  callFolderBytes: 500 * 1024 * 1024,
  /** Calls that may wait for the browser. */
  queue: 100,
  /** Of one MCP answer. What is over goes by path, or is said to be left out. */
  images: 6,
  imageSide: 8000,
  /** As base64: of one image, and of them all. The official clients close on a message of 10 MiB. */
  imageCharacters: 5_000_000,
  answerImageCharacters: 8_000_000,
  answerCharacters: 40_000,
  /** Of a live result's `changes`, as JSON. */
  changeCharacters: 3000,
  liveJourneys: 4,
  liveIdleMinutes: 10,
  /** A failure's expected or actual value, as JSON. */
  valueCharacters: 2000,
} as const;

export const DEFAULT_TIMEOUT_MS = 5000;
export const LONGEST_TIMEOUT_MS = 60_000;
export const LONGEST_SETTLING_MS = 5000;
export const SHORTEST_OPENING_MS = 15_000;
export const FONT_WAIT_MS = 2000;
/** How long a page must have been still before a step fails early. Observers and events that have no hook run within it. */
export const SHORTEST_STILLNESS_MS = 60;
