import type * as Catalog from '../domain/catalog/catalog';
import { hasInexactNumber, jsonFault, type JsonObject } from '../domain/json';
import type { Bounds, Vector } from '../domain/movement/geometry';
import { LIMITS } from '../limits';
import { Field, Optional } from './field';
import { ATTRIBUTES_OR_ANY, BOOLEAN, ID, NON_NEGATIVE, POINT, TEXT, WEIGHT } from './types';
import { either, freeForm, integer, listOf, nullable, object, oneOf } from './types';

const MAX_NAMES = 256;
const SLOT_COUNT = integer(1, LIMITS.stacksPerInventory);
const NAMES = listOf(ID, 0, MAX_NAMES);
const CAP = nullable(NON_NEGATIVE);
const GAME_DATA = freeForm(
  (data) =>
    jsonFault(data, LIMITS.catalogBytes, LIMITS.jsonLevels) ??
    (hasInexactNumber(data) ? 'holds a number too large to keep exactly; write it as text' : undefined),
);

class ItemDefaults implements Catalog.ItemDefaults {
  @Optional(ID, 'What containers accept or forbid it by.') slotKind?: string;
  @Optional(WEIGHT) weight?: number;
  @Optional(nullable(integer(1)), 'Null is unlimited.') stackMax?: number | null;
}

class StackArt implements Catalog.StackArt {
  @Field(integer(1)) from!: number;
  @Field(TEXT) art!: string;
}

class DeepLimits {
  @Optional(nullable(integer(0)), 'Stacks at any depth. 125 if neither this nor slots is given.')
  maxItems?: number | null;

  @Optional(nullable(WEIGHT)) maxWeight?: number | null;
  @Optional(NAMES, 'The slot kinds allowed as direct children.') accepts?: string[];
  @Optional(NAMES, 'The slot kinds banned at any depth.') forbids?: string[];
}

class BagLimits extends DeepLimits implements Catalog.ContainerLimits {
  @Optional(SLOT_COUNT) slots?: number;
}

class ContainerDefinition extends DeepLimits implements Catalog.ContainerDefinition {
  @Field(ID) id!: string;
  @Optional(either(SLOT_COUNT, listOf(ID, 1, MAX_NAMES), Array.isArray), 'A number, or names for equipment.')
  slots?: number | string[];
}

class ItemDefinition extends ItemDefaults implements Catalog.ItemDefinition {
  @Field(ID) id!: string;
  @Optional(TEXT) name?: string;
  @Optional(TEXT) plural?: string;
  @Optional(listOf(StackArt, 0, MAX_NAMES)) stackArt?: StackArt[];
  @Optional(nullable(integer(0)), 'In one inventory, unless its type is shared.') maxOwned?: number | null;
  @Optional(either(ID, NAMES, Array.isArray)) equipSlot?: string | string[];
  @Optional(object(BagLimits), 'Makes it a bag.') holds?: BagLimits;
  @Optional(GAME_DATA, "The game's own.") data?: JsonObject;
}

class CurrencyDefinition implements Catalog.CurrencyDefinition {
  @Field(ID) id!: string;
  @Optional(TEXT) name?: string;
  @Optional(nullable(integer(0))) max?: number | null;
}

class InventoryTypeDefinition implements Catalog.InventoryTypeDefinition {
  @Field(ID) id!: string;
  @Optional(BOOLEAN, 'Any actor within reach may use it.') shared?: boolean;
  @Optional(nullable(WEIGHT), 'Above this the player cannot move.') carryWeight?: number | null;
  @Field(listOf(ContainerDefinition, 0, LIMITS.containersPerType)) containers!: ContainerDefinition[];
}

class Ingredient implements Catalog.Ingredient {
  @Optional(ID) itemId?: string;
  @Optional(integer(1)) quantity?: number;
  @Optional(ATTRIBUTES_OR_ANY) attributes?: JsonObject | 'any';
  @Optional(ID) currency?: string;
  @Optional(integer(1)) amount?: number;
}

class RecipeDefinition implements Catalog.RecipeDefinition {
  @Field(ID) id!: string;
  @Field(listOf(Ingredient, 0, LIMITS.operations)) inputs!: Ingredient[];
  @Field(listOf(Ingredient, 0, LIMITS.operations)) outputs!: Ingredient[];
}

class Box implements Bounds {
  @Field(POINT) min!: Vector;
  @Field(POINT) max!: Vector;
}

class DefaultedMovementRules implements Partial<Catalog.MovementRules> {
  @Optional(CAP, 'By default, maxVerticalStep.') maxFallStep?: number | null;
  @Optional(NON_NEGATIVE) burstSeconds?: number;
  @Optional(CAP) maxLagSeconds?: number | null;
  @Optional(CAP) reach?: number | null;
  @Optional(oneOf('y', 'z')) upAxis?: 'y' | 'z';
  @Optional(nullable(object(Box)), 'Inclusive.') bounds?: Bounds | null;
  @Optional(BOOLEAN, 'False applies each move and records what would have refused it.') enforce?: boolean;
}

class AnyMovementRules extends DefaultedMovementRules {
  @Optional(CAP) maxHorizontalStep?: number | null;
  @Optional(CAP) maxVerticalStep?: number | null;
  @Optional(CAP) maxSpeed?: number | null;
}

class ZoneDefinition extends AnyMovementRules implements Catalog.ZoneDefinition {
  @Field(ID) id!: string;
}

export class MovementChanges extends AnyMovementRules implements Partial<Catalog.MovementDefinition> {
  @Optional(listOf(ZoneDefinition), 'Changes to the zones with these ids.') zones?: ZoneDefinition[];
}

class MovementDefinition extends DefaultedMovementRules implements Catalog.MovementDefinition {
  @Field(CAP, 'Null switches the check off.') maxHorizontalStep!: number | null;
  @Field(CAP, 'Null switches the check off.') maxVerticalStep!: number | null;
  @Field(CAP, 'Horizontal units a second. Null switches the check off.') maxSpeed!: number | null;
  @Optional(listOf(ZoneDefinition)) zones?: ZoneDefinition[];
}

export class CatalogShape implements Catalog.CatalogSource {
  @Optional(object(ItemDefaults)) itemDefaults?: ItemDefaults;
  @Field(listOf(ItemDefinition, 0, LIMITS.catalogItems)) items!: ItemDefinition[];
  @Optional(listOf(CurrencyDefinition)) currencies?: CurrencyDefinition[];
  @Optional(listOf(InventoryTypeDefinition, 1), "By default, the starter's.")
  inventoryTypes?: InventoryTypeDefinition[];
  @Optional(listOf(RecipeDefinition)) recipes?: RecipeDefinition[];
  @Optional(object(MovementDefinition), "By default, the starter's.") movement?: MovementDefinition;
}
