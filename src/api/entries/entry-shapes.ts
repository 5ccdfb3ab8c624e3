import { isNumber, isString } from 'class-validator';
import { CreateInventoryRequest } from '../../commands/inventory/create-inventory';
import { InventoryCommandRequest } from '../../commands/inventory/run-operations';
import { MoveRequest, TeleportRequest } from '../../commands/movement/move-player';
import { Versioned } from '../../commands/request';
import type { JsonObject } from '../../domain/json';
import { LIMITS } from '../../limits';
import { Field, Optional, type Shape } from '../../validation/field';
import {
  ANY_OBJECT,
  BOOLEAN,
  COUNT,
  ID,
  KEY,
  listOf,
  nullable,
  oneOf,
  STRING,
  valueType,
} from '../../validation/types';
import { union } from '../../validation/union';
import type { Access } from '../access';
import { Answer } from '../reply-shapes';

export type Ref = string | number;

export const REF = valueType(
  { oneOf: [{ type: 'string', maxLength: LIMITS.idLength }, { type: 'number' }] },
  `a number, or text of at most ${LIMITS.idLength} characters`,
  (value) => isNumber(value) || (isString(value) && value.length <= LIMITS.idLength),
);

interface Addressed {
  ref?: Ref;
  traceparent?: string;
}

/** An entry is the body of a single route, with what that route takes from its path, query and headers. */
function entryOf<Body extends object>(body: Shape<Body>): Shape<Body & Addressed> {
  class Entry extends (body as Shape) {
    @Optional(REF, 'Echoed by its result. Required on the socket.') ref?: Ref;
    @Optional(STRING, 'As the header of that name.') traceparent?: string;
  }
  return Entry as Shape<Body & Addressed>;
}

export class InventoryEntry extends entryOf(InventoryCommandRequest) {
  @Field(oneOf('inventory')) kind!: 'inventory';
  @Field(ID) inventoryId!: string;
  @Optional(KEY, 'The idempotency key. Required, but for a dry run.') commandId?: string;
  @Optional(BOOLEAN) dryRun?: boolean;
  @Optional(oneOf('inventory')) include?: 'inventory';
}

export class CreateEntry extends entryOf(CreateInventoryRequest) {
  @Field(oneOf('create')) kind!: 'create';
  @Field(ID) inventoryId!: string;
}

export class MoveEntry extends entryOf(MoveRequest) {
  @Field(oneOf('move')) kind!: 'move';
  @Field(ID) playerId!: string;
  @Optional(KEY, 'The idempotency key.') commandId?: string;
}

export class TeleportEntry extends entryOf(TeleportRequest) {
  @Field(oneOf('teleport')) kind!: 'teleport';
  @Field(ID) playerId!: string;
  @Optional(KEY, 'The idempotency key.') commandId?: string;
}

export class OpenEntry extends entryOf(Versioned) {
  @Field(oneOf('open')) kind!: 'open';
  @Field(ID) inventoryId!: string;
  @Field(ID) container!: string;
  @Optional(ID) actor?: string;
}

export type Entry = InventoryEntry | CreateEntry | MoveEntry | TeleportEntry | OpenEntry;

export const ENTRY = union('Entry', 'kind', [
  InventoryEntry,
  CreateEntry,
  MoveEntry,
  TeleportEntry,
  OpenEntry,
]);

/** As for the single routes. Operations that are for ops alone are checked by their handler. */
export const ENTRY_ACCESS = {
  inventory: 'command',
  create: 'command',
  move: 'command',
  teleport: 'command',
  open: 'read',
} as const satisfies Record<Entry['kind'], Access>;

/** Each entry is checked when its turn comes, so that it fails alone. */
const UNCHECKED_ENTRY = { schema: ENTRY.schema, fault: () => undefined };

export class BatchRequest extends Versioned {
  @Field(listOf(UNCHECKED_ENTRY, 0, LIMITS.batchEntries)) commands!: unknown[];
}

export class EntryResult {
  @Optional(COUNT, 'In a batch.') index?: number;
  @Optional(nullable(REF), 'Null for a frame whose own cannot be read.') ref?: Ref | null;
  @Field(COUNT, 'As the single route would answer.') status!: number;
  @Field(ANY_OBJECT, 'As the single route would answer.') body!: JsonObject;
  @Optional(BOOLEAN, 'True if it repeats the first answer to this key.') replayed?: boolean;
}

export class BatchResults extends Answer {
  @Field(listOf(EntryResult), 'In the order of the entries.') results!: EntryResult[];
}
