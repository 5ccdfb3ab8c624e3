import type { JsonObject } from '../json';
import type { Vector } from '../movement/geometry';
import type { Verdict } from '../rejection';

export interface Slot {
  readonly container: string;
  readonly slotIndex: number;
}

export interface Profile {
  readonly type: string;
  readonly owner: string;
  readonly position?: Vector;
  readonly zone?: string;
}

/** Some of a stack: `quantity` is how many the event is about. */
export interface Portion {
  readonly stackId: string;
  readonly itemId: string;
  readonly attributes: JsonObject;
  readonly quantity: number;
}

/** A whole stack where it lies. */
export interface PlacedStack extends Portion, Slot {
  /** A resized bag's size. */
  readonly slots?: number;
}

/** Items enter or leave the inventory at one stack. */
export interface StackChange extends PlacedStack {
  readonly resultingQuantity: number;
  readonly recipeId?: string;
  /** What a transferred bag holds at any depth, parents first. */
  readonly contents?: readonly PlacedStack[];
}

/** Items pass from one stack to another in the inventory. The two are the same when it moves whole. */
export interface StackShift extends Portion {
  readonly from: Slot;
  readonly to: Slot;
  readonly toStackId: string;
  /** What stays at `from`. */
  readonly remaining: number;
  /** What is then at `to`. */
  readonly resultingQuantity: number;
}

export interface BalanceChange {
  readonly currency: string;
  readonly amount: number;
  readonly balance: number;
  readonly recipeId?: string;
}

/** Events record outcomes, never intents, so replay needs no rules. docs/stored-format.md lists them. */
export interface InventoryEventData {
  InventoryCreated: Profile;
  InventoryFrozen: { readonly note: string };
  InventoryUnfrozen: { readonly note: string };
  ItemAdded: StackChange;
  ItemRemoved: StackChange;
  ItemSent: StackChange & { readonly toInventoryId: string; readonly toStackId: string; readonly to: Slot };
  ItemReceived: StackChange & {
    readonly fromInventoryId: string;
    readonly fromStackId: string;
    readonly from: Slot;
  };
  ItemMoved: StackShift;
  ItemEquipped: StackShift;
  ItemUnequipped: StackShift;
  StackSplit: StackShift;
  StackMerged: StackShift;
  AttributesChanged: PlacedStack & { readonly previousAttributes: JsonObject };
  ContainerResized: {
    readonly container: string;
    readonly slots: number;
    readonly previousSlots: number | null;
  };
  CurrencyCredited: BalanceChange;
  CurrencyDebited: BalanceChange;
  CurrencySent: BalanceChange & { readonly toInventoryId: string };
  CurrencyReceived: BalanceChange & { readonly fromInventoryId: string };
  /** Follows the events that undid the command, which have the same `operationIndex`. */
  CommandReverted: {
    readonly commandId: string;
    readonly note: string;
    readonly requested: number;
    readonly done: number;
  };
  /** Carries the key of a command that changed nothing in the inventory it addressed. */
  CommandAccepted: Record<string, never>;
  CommandRejected: Verdict & { readonly op: string | null; readonly request: object };
}

export type InventoryEventType = keyof InventoryEventData;

export type InventoryEvent<Type extends InventoryEventType = InventoryEventType> = {
  [Each in Type]: {
    readonly type: Each;
    readonly inventoryId: string;
    /** The inventory's version once the command is done. */
    readonly version: number;
    /** Null for an event about the command as a whole. */
    readonly operationIndex: number | null;
    readonly data: InventoryEventData[Each];
  };
}[Type];
