import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { InventorySpecShape, SAVE } from '../../commands/inventory/operation-shapes';
import { LOAD_MODES, type LoadMode } from '../../domain/inventory/operations';
import { isJsonObject, repeatsAKey, type JsonObject } from '../../domain/json';
import { formatPath } from '../../domain/mistake';
import { messageOf, SetupError } from '../../problem';
import { decodeUtf8, NOT_UTF8 } from '../../utf8';
import { Field, Optional } from '../../validation/field';
import { mistakesIn } from '../../validation/parse';
import { ID, oneOf } from '../../validation/types';

export class ImportEntry extends InventorySpecShape {
  @Field(ID) inventoryId!: string;
  @Field(SAVE) save!: JsonObject;
  @Optional(oneOf(...LOAD_MODES)) mode?: LoadMode;
}

export type ImportLine = { readonly line: number; readonly bytesRead: number } & (
  { readonly entry: ImportEntry } | { readonly fault: string; readonly inventoryId?: string }
);

/** Each line that is not blank, as an entry or with what is wrong with it. */
export async function* readImportFile(
  file: string,
  defaultType: string | undefined,
): AsyncGenerator<ImportLine> {
  const firstLineOf = new Map<string, number>();
  // Latin-1 keeps the bytes as they are, so that one badly encoded line fails alone.
  const input = createReadStream(file, 'latin1');
  let line = 0;
  let bytesRead = 0;
  for await (const raw of createInterface({ input, crlfDelay: Infinity })) {
    line += 1;
    bytesRead += raw.length + 1;
    const text = decodeUtf8(Buffer.from(raw, 'latin1'));
    // UTF-16 would otherwise fail on every line.
    if (line === 1 && raw.includes('\0')) throw new SetupError(`${file} ${NOT_UTF8}.`);
    if (line === 1 && /^\s*(\[|\{\s*$)/.test(text ?? '')) {
      throw new SetupError(
        `${file} looks like one JSON document. Write one whole object on each line (NDJSON).`,
      );
    }
    if (text?.trim() === '') continue;

    const read = readEntry(text, defaultType);
    const earlier = 'entry' in read ? firstLineOf.get(read.entry.inventoryId) : undefined;
    if ('entry' in read && earlier !== undefined) {
      yield {
        line,
        bytesRead,
        inventoryId: read.entry.inventoryId,
        fault: `Line ${earlier} has the same inventoryId.`,
      };
      continue;
    }
    if ('entry' in read) firstLineOf.set(read.entry.inventoryId, line);
    yield { line, bytesRead, ...read };
  }
}

function readEntry(
  text: string | undefined,
  type: string | undefined,
): { entry: ImportEntry } | { fault: string } {
  if (text === undefined) return { fault: `The line ${NOT_UTF8}.` };
  let value: unknown;
  try {
    value = JSON.parse(text, refuseInfinity);
  } catch (error) {
    return { fault: `The line is not JSON (${messageOf(error)}). Each line must be one whole object.` };
  }
  if (repeatsAKey(text, value)) return { fault: 'The line gives a key twice in one object.' };
  const entry = type !== undefined && isJsonObject(value) ? { type, ...value } : value;
  const faults = mistakesIn(ImportEntry, entry).map(
    ({ path, message }) => `${formatPath(path) || 'The line'} ${message}.`,
  );
  return faults.length > 0 ? { fault: faults.join(' ') } : { entry: entry as ImportEntry };
}

/** It would be sent on as null. */
function refuseInfinity(key: string, value: unknown): unknown {
  if (value === Infinity || value === -Infinity) throw new Error(`the number at "${key}" is too large`);
  return value;
}
