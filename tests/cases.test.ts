import { readdirSync } from 'node:fs';
import { defineCases } from './support/cases.js';

for (const file of readdirSync('tests', { recursive: true }).sort()) {
  if (file.endsWith('.cases.yaml')) defineCases(file.replace('.cases.yaml', ''));
}
