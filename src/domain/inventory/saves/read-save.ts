import { isJsonObject, type JsonObject } from '../../json';
import type { Path } from '../../mistake';
import { isQuantity } from '../lookups';
import { attributesFault, encodeAttributes, NO_ATTRIBUTES } from '../stack';
import type { Findings } from './findings';

export interface SavedStack {
  readonly path: Path;
  readonly id: string | undefined;
  readonly itemId: string;
  readonly quantity: number;
  readonly attributes: string;
  readonly container: string | undefined;
  readonly slotIndex: number | undefined;
}

/** The well-formed part of a save. Whether the catalog knows or allows it is not yet checked. */
export interface SaveContents {
  readonly currencies: Map<string, number>;
  readonly items: Map<string, number> | undefined;
  readonly equipped: Map<string, string>;
  readonly stacks: SavedStack[] | undefined;
  readonly slots: Map<string, number>;
}

const SAVE_KEYS = ['currencies', 'items', 'equipped', 'stacks', 'slots'];
const STACK_KEYS = ['id', 'itemId', 'quantity', 'attributes', 'container', 'slotIndex'];
const DERIVED_STACK_KEYS = ['displayName', 'art', 'slotName', 'retired'];

export function readSave(save: JsonObject, findings: Findings): SaveContents {
  function rejectUnknownKeys(path: Path, object: JsonObject, known: string[]): void {
    for (const key of Object.keys(object)) {
      if (!known.includes(key)) findings.malformed([...path, key], 'A save has no such field.');
    }
  }

  function quantity(path: Path, value: unknown): number | undefined {
    if (isQuantity(value)) return value;
    const detail = `It must be a whole number from 1 to ${Number.MAX_SAFE_INTEGER}.`;
    // Leaving out a count of zero costs nobody anything.
    findings[value === 0 ? 'note' : 'lose'](path, { reasonCode: 'invalid_quantity', detail });
    return undefined;
  }

  function text(path: Path, value: unknown): string | undefined {
    if (typeof value === 'string') return value;
    findings.malformed(path, 'It must be text.');
    return undefined;
  }

  function table<Value>(
    key: string,
    read: (path: Path, value: unknown) => Value | undefined,
  ): Map<string, Value> | undefined {
    const given = save[key];
    if (!isJsonObject(given)) {
      if (given !== undefined) findings.malformed([key], 'It must be an object.');
      return undefined;
    }
    const entries = new Map<string, Value>();
    for (const [name, raw] of Object.entries(given)) {
      const value = read([key, name], raw);
      if (value !== undefined) entries.set(name, value);
    }
    return entries;
  }

  function stack(given: unknown, at: number): SavedStack[] {
    const path = ['stacks', at];
    if (!isJsonObject(given)) {
      findings.malformed(path, 'It must be an object.');
      return [];
    }
    rejectUnknownKeys(path, given, [...STACK_KEYS, ...DERIVED_STACK_KEYS]);
    const optionalText = (key: string): string | undefined =>
      given[key] === undefined ? undefined : text([...path, key], given[key]);
    const { attributes = {}, slotIndex } = given;
    const fault = attributesFault(attributes);
    if (fault) findings.malformed([...path, 'attributes'], `It ${fault}.`);
    if (slotIndex !== undefined && typeof slotIndex !== 'number') {
      findings.malformed([...path, 'slotIndex'], 'It must be a number.');
    }
    const read = {
      path,
      id: optionalText('id'),
      attributes: fault ? NO_ATTRIBUTES : encodeAttributes(attributes as JsonObject),
      container: optionalText('container'),
      slotIndex: typeof slotIndex === 'number' ? slotIndex : undefined,
    };
    const itemId = text([...path, 'itemId'], given.itemId);
    const count = quantity([...path, 'quantity'], given.quantity);
    return itemId === undefined || count === undefined ? [] : [{ ...read, itemId, quantity: count }];
  }

  rejectUnknownKeys([], save, SAVE_KEYS);
  const { stacks } = save;
  if (stacks !== undefined && !Array.isArray(stacks)) findings.malformed(['stacks'], 'It must be a list.');
  return {
    currencies: table('currencies', quantity) ?? new Map<string, number>(),
    items: table('items', quantity),
    // Null is how many games write an empty slot.
    equipped:
      table('equipped', (path, id) => (id === null ? undefined : text(path, id))) ??
      new Map<string, string>(),
    stacks: Array.isArray(stacks) ? stacks.flatMap(stack) : undefined,
    slots: table('slots', quantity) ?? new Map<string, number>(),
  };
}
