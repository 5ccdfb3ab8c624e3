import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const source = (file) => readFileSync(join(__dirname, '../../src/domain', file), 'utf8');

/** Read from the declarations, so that a new type cannot be left out of the tests that must cover them all. */
export const EVENT_TYPES = [
  ...source('inventory/events.ts').match(/(?<=^ {2})[A-Z]\w+(?=:)/gm),
  ...source('movement/events.ts').match(/(?<=')[A-Z]\w+(?=')/g),
  'CatalogPublished',
];
