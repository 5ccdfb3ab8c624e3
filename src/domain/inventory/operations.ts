import type { JsonObject } from '../json';
import type { Vector } from '../movement/geometry';

/** What a backend may ask of inventories. docs/rules.md explains each operation. */
export interface InventoryCommand {
  operations: Operation[];
  actor?: string;
  consent?: string[];
  expectedVersions?: Record<string, number>;
  once?: string;
}

export interface Place {
  container: string;
  slotIndex?: number;
}

export interface InventorySpec {
  type: string;
  owner?: string;
  position?: Vector;
  zone?: string;
}

/** Stacks of one item. Without `attributes`, only those that have none. */
export interface ItemSelector {
  itemId: string;
  attributes?: JsonObject | 'any';
  from?: string;
}

interface OperationNamed<Name> {
  op: Name;
  inventoryId?: string;
  as?: string;
}

export interface Add extends OperationNamed<'add'> {
  itemId: string;
  quantity: number;
  attributes?: JsonObject;
  to?: Place;
  partial?: boolean;
}

export interface Remove extends OperationNamed<'remove'>, Partial<ItemSelector> {
  stackId?: string;
  quantity: number;
  partial?: boolean;
}

export interface MoveStack extends OperationNamed<'move'> {
  stackId: string;
  to: Place;
}

export interface Swap extends OperationNamed<'swap'> {
  stackId: string;
  withStackId: string;
  withInventoryId?: string;
}

export interface Split extends OperationNamed<'split'> {
  stackId: string;
  quantity: number;
  to?: Place;
}

export interface Merge extends OperationNamed<'merge'> {
  stackId: string;
  intoStackId: string;
}

export interface Equip extends OperationNamed<'equip' | 'unequip'> {
  stackId: string;
}

export interface Transfer extends OperationNamed<'transfer'>, Partial<ItemSelector> {
  toInventoryId: string;
  to?: Place;
  partial?: boolean;
  stackId?: string;
  quantity?: number;
  all?: true;
  except?: string[];
}

export interface ChangeBalance extends OperationNamed<'credit' | 'debit'> {
  currency: string;
  amount: number;
  partial?: boolean;
}

export interface Pay extends OperationNamed<'pay'> {
  currency: string;
  amount: number;
  toInventoryId: string;
}

export interface Craft extends OperationNamed<'craft'> {
  recipeId: string;
  times?: number;
}

export interface SetAttributes extends OperationNamed<'setAttributes'> {
  stackId: string;
  attributes: JsonObject;
}

export interface Resize extends OperationNamed<'resize'> {
  container: string;
  slots: number;
}

export interface Create extends OperationNamed<'create'>, InventorySpec {
  inventoryId: string;
}

export type Reset = OperationNamed<'reset'>;

export const LOAD_MODES = ['strict', 'repair', 'keep'] as const;
export type LoadMode = (typeof LOAD_MODES)[number];

export interface LoadSave extends OperationNamed<'load'> {
  /** Untrusted: the rule itself finds out what it holds. */
  save: JsonObject;
  mode?: LoadMode;
}

export interface Freeze extends OperationNamed<'freeze' | 'unfreeze'> {
  note: string;
}

export interface Revert extends OperationNamed<'revert'> {
  commandId: string;
  note: string;
  partial?: boolean;
}

export type Operation =
  | Add
  | Remove
  | MoveStack
  | Swap
  | Split
  | Merge
  | Equip
  | Transfer
  | ChangeBalance
  | Pay
  | Craft
  | SetAttributes
  | Resize
  | Create
  | Reset
  | LoadSave
  | Freeze
  | Revert;

/** The addressed one first. A revert also changes those of the command that it undoes. */
export function inventoriesNamed(addressedId: string, command: InventoryCommand): string[] {
  const ids = new Set([addressedId, ...Object.keys(command.expectedVersions ?? {})]);
  for (const operation of command.operations) {
    ids.add(operation.inventoryId ?? addressedId);
    if (operation.op === 'transfer' || operation.op === 'pay') ids.add(operation.toInventoryId);
    if (operation.op === 'swap') ids.add(operation.withInventoryId ?? addressedId);
  }
  return [...ids];
}

export function isForOpsOnly(operation: Operation): boolean {
  if (operation.op === 'load') return operation.mode === 'keep';
  return operation.op === 'freeze' || operation.op === 'unfreeze' || operation.op === 'revert';
}
