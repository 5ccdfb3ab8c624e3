import type { JsonObject } from '../json';
import type { Bounds } from '../movement/geometry';

/** The game's rules as their author wrote them. docs/catalog.md explains each field. */
export interface CatalogSource {
  itemDefaults?: ItemDefaults;
  items: ItemDefinition[];
  currencies?: CurrencyDefinition[];
  inventoryTypes?: InventoryTypeDefinition[];
  recipes?: RecipeDefinition[];
  movement?: MovementDefinition;
}

/** As published: with the starter's types and movement filled in, so a later starter changes nothing. */
export interface Catalog extends CatalogSource {
  inventoryTypes: InventoryTypeDefinition[];
  movement: MovementDefinition;
}

export interface ItemDefaults {
  slotKind?: string;
  weight?: number;
  stackMax?: number | null;
}

export interface ItemDefinition extends ItemDefaults {
  id: string;
  name?: string;
  plural?: string;
  stackArt?: StackArt[];
  maxOwned?: number | null;
  equipSlot?: string | string[];
  holds?: ContainerLimits;
  data?: JsonObject;
}

export interface StackArt {
  from: number;
  art: string;
}

export interface ContainerLimits {
  slots?: number | string[];
  maxItems?: number | null;
  maxWeight?: number | null;
  accepts?: string[];
  forbids?: string[];
}

export interface ContainerDefinition extends ContainerLimits {
  id: string;
}

export interface CurrencyDefinition {
  id: string;
  name?: string;
  max?: number | null;
}

export interface InventoryTypeDefinition {
  id: string;
  shared?: boolean;
  carryWeight?: number | null;
  containers: ContainerDefinition[];
}

/** Either `itemId` with `quantity`, or `currency` with `amount`. */
export interface Ingredient {
  itemId?: string;
  quantity?: number;
  attributes?: JsonObject | 'any';
  currency?: string;
  amount?: number;
}

export interface RecipeDefinition {
  id: string;
  inputs: Ingredient[];
  outputs: Ingredient[];
}

export interface MovementRules {
  maxHorizontalStep: number | null;
  maxVerticalStep: number | null;
  maxSpeed: number | null;
  maxFallStep: number | null;
  burstSeconds: number;
  maxLagSeconds: number | null;
  reach: number | null;
  upAxis: 'y' | 'z';
  bounds: Bounds | null;
  enforce: boolean;
}

export interface ZoneDefinition extends Partial<MovementRules> {
  id: string;
}

export interface MovementDefinition extends Partial<MovementRules> {
  maxHorizontalStep: number | null;
  maxVerticalStep: number | null;
  maxSpeed: number | null;
  zones?: ZoneDefinition[];
}
