import type { Catalog, CatalogSource } from '../domain/catalog/catalog';
import { crossFieldMistakes } from '../domain/catalog/mistakes';
import { completeCatalog } from '../domain/catalog/starter';
import { isJsonObject, jsonFault, repeatsAKey, type JsonObject } from '../domain/json';
import { formatPath, type Mistake } from '../domain/mistake';
import { LIMITS } from '../limits';
import { messageOf } from '../problem';
import { decodeUtf8, NOT_UTF8 } from '../utf8';
import { CatalogShape } from './catalog-shapes';
import { MAX_MISTAKES, mistakesIn } from './parse';
import { hasMoreTokens, Yaml } from './yaml';

export type PlacedMistake = Mistake & { readonly line?: number };
export type CatalogReading = { catalog: Catalog } | { mistakes: PlacedMistake[] };

/** Where the names are defined to which a field refers. If that is malformed, a name may only seem unknown. */
const DEFINITIONS = {
  itemId: /^items$/,
  currency: /^currencies$/,
  equipSlot: /^inventoryTypes(\[\d+](\.containers(\[\d+](\.slots)?)?)?)?$/,
};

/**
 * Reads YAML or JSON, which is YAML too. A bad catalog gets every mistake at once, each with its line.
 * What claims to be JSON must be: YAML would take a missing value for null, which means no limit.
 */
export function readCatalog(bytes: Uint8Array, claimsJson = false): CatalogReading {
  if (bytes.length > LIMITS.catalogBytes) return wholly(`must be at most ${LIMITS.catalogBytes} bytes`);
  const text = decodeUtf8(bytes);
  if (text === undefined) return wholly(NOT_UTF8);
  const asJson = readJson(text);
  if (typeof asJson === 'string' && claimsJson) return wholly(`is not JSON: ${asJson}`);
  if (typeof asJson !== 'string' && ('catalog' in asJson || isOverfull(asJson.mistakes))) return asJson;
  if (!hasMoreTokens(text, LIMITS.yamlTokens)) return readYaml(text);
  return typeof asJson !== 'string'
    ? asJson
    : wholly(`must have at most ${LIMITS.yamlTokens} tokens as YAML. JSON has no such limit`);
}

/** Many times faster than the YAML parser, which is then needed only to place mistakes. Text says why it is not JSON. */
function readJson(text: string): CatalogReading | string {
  let source: unknown;
  try {
    source = JSON.parse(text);
  } catch (error) {
    return messageOf(error);
  }
  const reading = checkCatalog(source);
  return 'catalog' in reading && repeatsAKey(text, source)
    ? wholly('has a key that is given twice')
    : reading;
}

/** Finding the line of that would take seconds, and tell nothing. */
function isOverfull(mistakes: readonly Mistake[]): boolean {
  return mistakes.some(({ message }) => message === `must have at most ${LIMITS.catalogItems} entries`);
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
  const places = mistakes.map(({ path }) => formatPath(path));
  const uncheckable = Object.entries(DEFINITIONS).flatMap(([field, definition]) =>
    places.some((place) => definition.test(place)) ? [field] : [],
  );
  const others = [...crossFieldMistakes(rest)].filter(
    ({ path }) => !damaged.has(formatPath(path)) && !uncheckable.includes(String(path.at(-1))),
  );
  return [...mistakes, ...others].slice(0, MAX_MISTAKES);
}
