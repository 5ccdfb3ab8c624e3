import type { Catalog, CatalogSource } from '../domain/catalog/catalog';
import { crossFieldMistakes } from '../domain/catalog/mistakes';
import { completeCatalog } from '../domain/catalog/starter';
import { isJsonObject, jsonFault, repeatsAKey, type JsonObject } from '../domain/json';
import { formatPath, type Mistake } from '../domain/mistake';
import { LIMITS } from '../limits';
import { decodeUtf8, NOT_UTF8 } from '../utf8';
import { CatalogShape } from './catalog-shapes';
import { MAX_MISTAKES, mistakesIn } from './parse';
import { Yaml } from './yaml';

export type PlacedMistake = Mistake & { readonly line?: number };
export type CatalogReading = { catalog: Catalog } | { mistakes: PlacedMistake[] };

/** Reads YAML or JSON, which is YAML too. A bad catalog gets every mistake at once, each with its line. */
export function readCatalog(bytes: Uint8Array): CatalogReading {
  if (bytes.length > LIMITS.catalogBytes) return wholly(`must be at most ${LIMITS.catalogBytes} bytes`);
  const text = decodeUtf8(bytes);
  if (text === undefined) return wholly(NOT_UTF8);
  return readFlawlessJson(text) ?? readYaml(text);
}

/** Many times faster than the YAML parser, which is then needed only to place mistakes. */
function readFlawlessJson(text: string): CatalogReading | undefined {
  let source: unknown;
  try {
    source = JSON.parse(text);
  } catch {
    return undefined;
  }
  const reading = checkCatalog(source);
  return 'catalog' in reading && !repeatsAKey(text, source) ? reading : undefined;
}

function readYaml(text: string): CatalogReading {
  const yaml = new Yaml(text);
  if (yaml.faults.length > 0) {
    const faults = yaml.faults.slice(0, MAX_MISTAKES);
    return {
      mistakes: faults.map(({ message, line }) => ({
        path: [],
        message: `cannot be read: ${message}`,
        line,
      })),
    };
  }
  const reading = checkCatalog(yaml.value);
  if ('catalog' in reading) return reading;
  const placed = reading.mistakes.map((mistake) => ({ ...mistake, line: yaml.lineOf(mistake.path) }));
  return { mistakes: placed.sort((a, b) => a.line - b.line) };
}

function checkCatalog(source: unknown): CatalogReading {
  if (!isJsonObject(source)) return wholly('must be an object with a list named "items"');
  const tooLarge = jsonFault(source, LIMITS.catalogBytes, 2 * LIMITS.jsonLevels);
  if (tooLarge) return wholly(tooLarge);
  const mistakes = catalogMistakes(source);
  return mistakes.length > 0
    ? { mistakes }
    : { catalog: completeCatalog(source as unknown as CatalogSource) };
}

function wholly(message: string): CatalogReading {
  return { mistakes: [{ path: [], message }] };
}

function catalogMistakes(source: JsonObject): Mistake[] {
  const mistakes = mistakesIn(CatalogShape, source);
  if (mistakes.length >= MAX_MISTAKES) return mistakes;
  // What is malformed is taken out of a copy, so that the rest can still be checked against itself.
  const rest = mistakes.length > 0 ? (JSON.parse(JSON.stringify(source)) as JsonObject) : source;
  for (const { path } of mistakes) {
    const parent = path.slice(0, -1).reduce((value, step) => value[step] as JsonObject, rest);
    const last = path.at(-1) ?? '';
    if (typeof last === 'number') parent[last] = {};
    else Reflect.deleteProperty(parent, last);
  }
  // An entry that has lost a malformed field is not incomplete as well.
  const damaged = new Set(mistakes.map(({ path }) => formatPath(path.slice(0, -1))));
  const others = [...crossFieldMistakes(rest)].filter(({ path }) => !damaged.has(formatPath(path)));
  return [...mistakes, ...others].slice(0, MAX_MISTAKES);
}
