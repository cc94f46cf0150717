import { readdirSync } from 'node:fs';
import { defineCases } from './support/cases.js';

const files = readdirSync('tests', { recursive: true }).filter((file) => file.endsWith('.cases.yaml'));
defineCases(files.sort().map((file) => file.replace('.cases.yaml', '')));
