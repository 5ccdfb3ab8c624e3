import { RETIRABLE_KINDS, type Retirement } from '../domain/catalog/retirement';
import type { Save } from '../domain/inventory/saves/save';
import type { ContainerView, InventoryView, StackView } from '../domain/inventory/view';
import type { JsonObject } from '../domain/json';
import type { Whereabouts } from '../domain/movement/events';
import type { Vector } from '../domain/movement/geometry';
import { API_VERSION } from '../reply';
import { CatalogShape } from '../validation/catalog-shapes';
import { Field, Optional } from '../validation/field';
import { ANY_OBJECT, BOOLEAN, COUNT, FINITE, ID, POINT, STRING } from '../validation/types';
import { either, listOf, nullable, object, oneOf, tableOf } from '../validation/types';
import { INVENTORY_EVENT, REASON_CODE, Violation } from './event-shapes';

// These describe answers for OpenAPI. The tests check real answers against them.

export class Answer {
  @Field(oneOf(API_VERSION)) schemaVersion!: number;
}

export class Health {
  @Field(oneOf('ok')) status!: string;
}

export class Stack implements StackView {
  @Field(ID) id!: string;
  @Field(ID) itemId!: string;
  @Field(COUNT) quantity!: number;
  @Field(STRING) displayName!: string;
  @Field(STRING) art!: string;
  @Field(ID) container!: string;
  @Field(COUNT) slotIndex!: number;
  @Optional(ID, 'For an equipped stack.') slotName?: string;
  @Field(ANY_OBJECT) attributes!: JsonObject;
  @Optional(BOOLEAN) retired?: boolean;
}

class Container implements ContainerView {
  @Field(ID) id!: string;
  @Optional(either(COUNT, listOf(ID), Array.isArray)) slots?: number | string[];
  @Optional(COUNT) maxItems?: number;
  @Optional(FINITE) maxWeight?: number;
  @Optional(listOf(ID)) accepts?: string[];
  @Optional(listOf(ID)) forbids?: string[];
  @Optional(BOOLEAN) retired?: boolean;
  @Field(COUNT) totalItems!: number;
  @Field(FINITE) totalWeight!: number;
}

class AboutInventory extends Answer {
  @Field(ID) inventoryId!: string;
  @Field(COUNT) version!: number;
  @Field(COUNT) catalogVersion!: number;
  @Field(listOf(Stack)) stacks!: Stack[];
}

export class Inventory extends AboutInventory implements InventoryView {
  @Field(ID) type!: string;
  @Field(ID) owner!: string;
  @Optional(POINT) position?: Vector;
  @Optional(ID) zone?: string;
  @Field(BOOLEAN) frozen!: boolean;
  @Field(FINITE) weight!: number;
  @Field(BOOLEAN) overweight!: boolean;
  @Field(tableOf(COUNT)) currencies!: Record<string, number>;
  @Field(listOf(Container), 'Root containers, then bags.') containers!: Container[];
}

export class OpenedContainer extends AboutInventory {
  @Field(object(Container)) container!: Container;
}

export class SavedInventory implements Save {
  @Field(tableOf(COUNT)) currencies!: Record<string, number>;
  @Field(tableOf(COUNT)) items!: Record<string, number>;
  @Field(tableOf(ID)) equipped!: Record<string, string>;
  @Field(listOf(Stack)) stacks!: Stack[];
  @Optional(tableOf(COUNT), 'The sizes of resized containers.') slots?: Record<string, number>;
}

class OperationResult {
  @Field(COUNT) requested!: number;
  @Field(COUNT) done!: number;
}

class Adjustment {
  @Field(COUNT) operationIndex!: number;
  @Field(STRING) path!: string;
  @Field(REASON_CODE) reasonCode!: string;
  @Field(STRING) message!: string;
  @Optional(COUNT) requested?: number;
  @Optional(COUNT) done?: number;
}

export class AcceptedCommand extends Answer {
  @Field(nullable(STRING), 'The key; null in a dry run without one.') commandId!: string | null;
  @Field(tableOf(COUNT), 'Of each inventory touched.') versions!: Record<string, number>;
  @Field(listOf(INVENTORY_EVENT)) events!: object[];
  @Field(listOf(OperationResult), 'One for each operation.') results!: OperationResult[];
  @Optional(listOf(Adjustment), 'What a load changed or waived.') adjustments?: Adjustment[];
  @Optional(object(Inventory), 'With include=inventory.') inventory?: Inventory;
}

export class PlayerPosition extends Answer implements Whereabouts {
  @Field(ID) playerId!: string;
  @Field(POINT) position!: Vector;
  @Field(ID) zone!: string;
  @Field(COUNT) sequence!: number;
  @Field(COUNT) epoch!: number;
  @Optional(object(Violation), 'What would have refused a move that was not enforced.') violation?: Violation;
}

export class CatalogVersion extends Answer {
  @Field(COUNT) version!: number;
  @Field(object(CatalogShape)) catalog!: CatalogShape;
}

class Retired implements Retirement {
  @Field(oneOf(...RETIRABLE_KINDS)) kind!: Retirement['kind'];
  @Field(ID) id!: string;
  @Optional(ID, 'The inventory type of a container or slot.') of?: string;
}

class Strain {
  @Field(STRING, 'The limit that is passed, or "retired".') rule!: string;
  @Field(ID) id!: string;
  @Optional(FINITE) held?: number;
  @Optional(FINITE) limit?: number;
}

class StrainedInventory {
  @Field(ID) inventoryId!: string;
  @Field(listOf(Strain)) strains!: Strain[];
}

class Impact {
  @Field(COUNT) checked!: number;
  @Field(COUNT) count!: number;
  @Field(listOf(StrainedInventory), 'The first 100.') inventories!: StrainedInventory[];
}

export class CatalogPublication extends Answer {
  @Field(COUNT) version!: number;
  @Field(BOOLEAN, 'False for a catalog identical to the present one.') changed!: boolean;
  @Field(listOf(Retired)) retired!: Retired[];
  @Optional(object(Impact), 'In a dry run: who would newly hold something retired or above a limit.')
  affected?: Impact;
}

class FieldError {
  @Field(STRING) path!: string;
  @Field(STRING) message!: string;
  @Optional(COUNT) line?: number;
}

export class ProblemDocument extends Answer {
  @Field(STRING) type!: string;
  @Field(STRING) title!: string;
  @Field(COUNT) status!: number;
  @Field(STRING) detail!: string;
  @Optional(listOf(FieldError), 'For a malformed request.') errors?: FieldError[];
  @Optional(REASON_CODE, "Only for a rule's rejection.") reasonCode?: string;
  @Optional(ANY_OBJECT, 'The evidence, in numbers.') details?: JsonObject;
  @Optional(nullable(STRING)) commandId?: string | null;
  @Optional(COUNT) operationIndex?: number;
  @Optional(ID) playerId?: string;
  @Optional(POINT, 'Where a player whose move was rejected really is.') position?: Vector;
  @Optional(ID) zone?: string;
  @Optional(COUNT) sequence?: number;
  @Optional(COUNT) epoch?: number;
  @Optional(listOf(Retired), 'What a catalog would drop.') retired?: Retired[];
  @Optional(COUNT, "The catalog's present version.") version?: number;
}
