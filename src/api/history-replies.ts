import { EVENT_TYPES } from '../domain/aggregate';
import type { JsonObject } from '../domain/json';
import type { Vector } from '../domain/movement/geometry';
import type { NearbyInventory } from '../projections/snapshots/places';
import { Field, Optional } from '../validation/field';
import {
  ANY_OBJECT,
  COUNT,
  FINITE,
  ID,
  listOf,
  nullable,
  object,
  oneOf,
  POINT,
  STRING,
  TAGS,
  TIME,
} from '../validation/types';
import { Answer, Stack } from './reply-shapes';

export class Page extends Answer {
  @Field(nullable(STRING), 'The cursor of the next page; null on the last.') next!: string | null;
}

export class TimelineEntry {
  @Field(TIME) at!: string;
  @Field(STRING, 'For people; its wording may change.') text!: string;
  @Field(oneOf(...EVENT_TYPES)) type!: string;
  @Optional(ID) inventoryId?: string;
  @Optional(ID) playerId?: string;
  @Optional(COUNT, "The inventory's, once the command is done.") version?: number;
  @Optional(nullable(COUNT)) operationIndex?: number | null;
  @Field(ANY_OBJECT) data!: JsonObject;
  @Field(ID, 'The inventory or player in the path of the command, to which its key belongs.')
  subjectId!: string;
  @Field(nullable(STRING)) commandId!: string | null;
  @Field(STRING) caller!: string;
  @Optional(ID) actor?: string;
  @Optional(STRING) cause?: string;
  @Optional(STRING) reference?: string;
  @Optional(TAGS) tags?: Record<string, string>;
  @Field(COUNT) catalogVersion!: number;
  @Optional(STRING) traceparent?: string;
}

export class TimelinePage extends Page {
  @Field(listOf(TimelineEntry), 'Oldest first.') items!: TimelineEntry[];
}

class Change {
  @Field(COUNT) before!: number;
  @Field(COUNT) after!: number;
  @Field(COUNT) change!: number;
}

class ItemChange extends Change {
  @Field(ID) itemId!: string;
}

class CurrencyChange extends Change {
  @Field(ID) currency!: string;
}

class StackChange {
  @Field(ID) id!: string;
  @Field(nullable(object(Stack))) before!: Stack | null;
  @Field(nullable(object(Stack))) after!: Stack | null;
}

export class InventoryDifference extends Answer {
  @Field(ID) inventoryId!: string;
  @Field(COUNT) fromVersion!: number;
  @Field(COUNT) toVersion!: number;
  @Field(listOf(ItemChange)) items!: ItemChange[];
  @Field(listOf(CurrencyChange)) currencies!: CurrencyChange[];
  @Field(listOf(StackChange)) stacks!: StackChange[];
}

class Nearby implements NearbyInventory {
  @Field(ID) inventoryId!: string;
  @Field(ID) type!: string;
  @Field(ID) owner!: string;
  @Field(POINT) position!: Vector;
  @Field(ID) zone!: string;
  @Field(FINITE) distance!: number;
}

export class NearbyPage extends Page {
  @Field(listOf(Nearby), 'Nearest first.') items!: Nearby[];
}
