import { readFile } from 'node:fs/promises';
import type { Catalog } from './domain/catalog/catalog';
import { formatPath } from './domain/mistake';
import { messageOf, SetupError } from './problem';
import { readCatalog, type PlacedMistake } from './validation/read-catalog';

export class BadCatalogFile extends SetupError {
  constructor(
    file: string,
    readonly mistakes: readonly PlacedMistake[],
  ) {
    const lines = mistakes.map(({ path, message, line }) => {
      return `${file}${line === undefined ? '' : `:${line}`}: ${formatPath(path) || 'The catalog'} ${message}`;
    });
    super([...lines, `${mistakes.length} mistake(s) in the catalog.`].join('\n'));
  }
}

export async function readCatalogFile(file: string): Promise<Catalog> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new SetupError(`Cannot read the catalog ${file}: ${messageOf(error)}`, { cause: error });
  });
  const reading = readCatalog(bytes);
  if ('mistakes' in reading) throw new BadCatalogFile(file, reading.mistakes);
  return reading.catalog;
}
