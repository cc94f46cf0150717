/** The adapter for Playwright Test. All that is exported here keeps working in later releases. */
export { defineJourneys, type JourneysOptions } from './define-journeys.js';
export { startJourneys } from './start-journeys.js';
