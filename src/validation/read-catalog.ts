import { isNode, LineCounter, parseDocument, type Document } from 'yaml';
import type { Catalog, CatalogSource } from '../domain/catalog/catalog';
import { crossFieldMistakes } from '../domain/catalog/mistakes';
import { completeCatalog } from '../domain/catalog/starter';
import { isJsonObject, jsonFault, type JsonObject } from '../domain/json';
import type { Mistake, Path } from '../domain/mistake';
import { LIMITS } from '../limits';
import { messageOf } from '../problem';
import { decodeUtf8, NOT_UTF8 } from '../utf8';
import { CatalogShape } from './catalog-shapes';
import { MAX_MISTAKES, mistakesIn } from './parse';

export type PlacedMistake = Mistake & { readonly line?: number };
export type CatalogReading = { catalog: Catalog } | { mistakes: PlacedMistake[] };

/** Reads YAML or JSON, which is YAML too. A bad catalog gets every mistake at once, each with its line. */
export function readCatalog(bytes: Uint8Array): CatalogReading {
  if (bytes.length > LIMITS.catalogBytes) return wholly(`must be at most ${LIMITS.catalogBytes} bytes`);
  const text = decodeUtf8(bytes);
  if (text === undefined) return wholly(NOT_UTF8);

  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    resolveKnownTags: false,
  });
  const faults = [...document.errors, ...document.warnings].slice(0, MAX_MISTAKES).map(({ message, pos }) => {
    return { path: [], message: `cannot be read: ${message}`, line: lineAt(pos[0]) };
  });
  if (faults.length > 0) return { mistakes: faults };

  let source: unknown;
  try {
    // Aliases are shared, not copied, so a bomb costs nothing until the size check stops it.
    source = document.toJS({ maxAliasCount: -1 });
  } catch (error) {
    return wholly(`cannot be read: ${messageOf(error)}`);
  }
  const reading = checkCatalog(source);
  if ('catalog' in reading) return reading;
  const placed = reading.mistakes.map((mistake) => ({
    ...mistake,
    line: lineAt(offsetOf(document, mistake.path)),
  }));
  return { mistakes: placed.sort((a, b) => a.line - b.line) };
}

export function checkCatalog(source: unknown): CatalogReading {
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
  return [...mistakes, ...crossFieldMistakes(rest)].slice(0, MAX_MISTAKES);
}

/** Of the nearest node that exists: a missing field has none of its own. */
function offsetOf(document: Document, path: Path): number {
  for (let length = path.length; length > 0; length--) {
    const node = document.getIn(path.slice(0, length), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}
