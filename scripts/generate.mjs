// Writes the files that come from the table of steps. A test fails when they are out of date.

import { writeFileSync } from 'node:fs';
import { journeyFileSchema } from '../dist/journey/json-schema.js';
import { stepReference } from '../dist/journey/reference.js';

writeFileSync('docs/steps.md', stepReference());
writeFileSync('schema/journey.schema.json', journeyFileSchema());
