import * as Op from '../../domain/inventory/operations';
import { jsonFault, type JsonObject } from '../../domain/json';
import type { Vector } from '../../domain/movement/geometry';
import { LIMITS } from '../../limits';
import { Field, Forms, Optional } from '../../validation/field';
import { ATTRIBUTES, ATTRIBUTES_OR_ANY, BOOLEAN, COUNT, ID, KEY, POINT, TEXT } from '../../validation/types';
import { freeForm, listOf, object, oneOf, text } from '../../validation/types';
import { union, type Union } from '../../validation/union';

const PARTIAL = 'Do as much as possible, perhaps nothing, instead of being rejected.';
const MATCHING = 'Which stacks to take. By default, only those without attributes.';
const FROM = 'Take only from this container and the bags in it.';
/** Room for a stack's attributes, three levels down. */
export const SAVE = freeForm((save) => jsonFault(save, LIMITS.commandBytes, 2 * LIMITS.jsonLevels));

class Place implements Op.Place {
  @Field(ID, "A root container's id, or a bag's stack id.") container!: string;
  @Optional(COUNT, 'From 0. By default, the lowest empty slot.') slotIndex?: number;
}

class Operation {
  @Optional(ID, 'By default, the inventory in the path.') inventoryId?: string;
  @Optional(
    text(LIMITS.idLength - 1),
    'Names the last stack made or filled, for later operations to use as "@name".',
  )
  as?: string;
}

class AddOperation extends Operation implements Op.Add {
  @Field(oneOf('add')) op!: 'add';
  @Field(ID) itemId!: string;
  @Field(COUNT) quantity!: number;
  @Optional(ATTRIBUTES) attributes?: JsonObject;
  @Optional(object(Place)) to?: Place;
  @Optional(BOOLEAN, PARTIAL) partial?: boolean;
}

class TakingOperation extends Operation {
  @Optional(ID) stackId?: string;
  @Optional(ID) itemId?: string;
  @Optional(ATTRIBUTES_OR_ANY, MATCHING) attributes?: JsonObject | 'any';
  @Optional(ID, FROM) from?: string;
  @Optional(BOOLEAN, PARTIAL) partial?: boolean;
}

@Forms(['stackId'], ['itemId', 'attributes?', 'from?'])
class RemoveOperation extends TakingOperation implements Op.Remove {
  @Field(oneOf('remove')) op!: 'remove';
  @Field(COUNT) quantity!: number;
}

@Forms(['stackId', 'quantity?'], ['itemId', 'quantity', 'attributes?', 'from?'], ['all', 'from?', 'except?'])
class TransferOperation extends TakingOperation implements Op.Transfer {
  @Field(oneOf('transfer')) op!: 'transfer';
  @Field(ID) toInventoryId!: string;
  @Optional(object(Place)) to?: Place;
  @Optional(COUNT) quantity?: number;
  @Optional(oneOf(true), 'Every stack, but no currency.') all?: true;
  @Optional(listOf(ID, 0, LIMITS.stacksPerInventory), 'Items, stacks or containers that stay.')
  except?: string[];
}

class MoveOperation extends Operation implements Op.MoveStack {
  @Field(oneOf('move')) op!: 'move';
  @Field(ID) stackId!: string;
  @Field(object(Place)) to!: Place;
}

class SwapOperation extends Operation implements Op.Swap {
  @Field(oneOf('swap')) op!: 'swap';
  @Field(ID) stackId!: string;
  @Field(ID) withStackId!: string;
  @Optional(ID) withInventoryId?: string;
}

class SplitOperation extends Operation implements Op.Split {
  @Field(oneOf('split')) op!: 'split';
  @Field(ID) stackId!: string;
  @Field(COUNT, 'What the new stack takes.') quantity!: number;
  @Optional(object(Place)) to?: Place;
}

class MergeOperation extends Operation implements Op.Merge {
  @Field(oneOf('merge')) op!: 'merge';
  @Field(ID) stackId!: string;
  @Field(ID) intoStackId!: string;
}

class EquipOperation extends Operation implements Op.Equip {
  @Field(oneOf('equip', 'unequip')) op!: 'equip' | 'unequip';
  @Field(ID) stackId!: string;
}

class BalanceOperation extends Operation implements Op.ChangeBalance {
  @Field(oneOf('credit', 'debit')) op!: 'credit' | 'debit';
  @Field(ID) currency!: string;
  @Field(COUNT) amount!: number;
  @Optional(BOOLEAN, PARTIAL) partial?: boolean;
}

class PayOperation extends Operation implements Op.Pay {
  @Field(oneOf('pay')) op!: 'pay';
  @Field(ID) currency!: string;
  @Field(COUNT) amount!: number;
  @Field(ID) toInventoryId!: string;
}

class CraftOperation extends Operation implements Op.Craft {
  @Field(oneOf('craft')) op!: 'craft';
  @Field(ID) recipeId!: string;
  @Optional(COUNT) times?: number;
}

class SetAttributesOperation extends Operation implements Op.SetAttributes {
  @Field(oneOf('setAttributes')) op!: 'setAttributes';
  @Field(ID) stackId!: string;
  @Field(ATTRIBUTES) attributes!: JsonObject;
}

class ResizeOperation extends Operation implements Op.Resize {
  @Field(oneOf('resize')) op!: 'resize';
  @Field(ID) container!: string;
  @Field(COUNT) slots!: number;
}

export class InventorySpecShape implements Op.InventorySpec {
  @Field(ID, 'An inventory type of the catalog.') type!: string;
  @Optional(ID, "A player id. By default, the inventory's own id.") owner?: string;
  @Optional(POINT, 'With a position, an actor must be within reach.') position?: Vector;
  @Optional(ID) zone?: string;
}

class CreateOperation extends InventorySpecShape implements Op.Create {
  @Field(oneOf('create')) op!: 'create';
  @Field(ID) inventoryId!: string;
}

class ResetOperation extends Operation implements Op.Reset {
  @Field(oneOf('reset')) op!: 'reset';
}

class LoadOperation extends Operation implements Op.LoadSave {
  @Field(oneOf('load')) op!: 'load';
  @Field(SAVE) save!: JsonObject;
  @Optional(oneOf(...Op.LOAD_MODES), 'By default strict. Only ops may use keep.') mode?: Op.LoadMode;
}

class FreezeOperation extends Operation implements Op.Freeze {
  @Field(oneOf('freeze', 'unfreeze'), 'Only for ops.') op!: 'freeze' | 'unfreeze';
  @Field(TEXT) note!: string;
}

class RevertOperation extends Operation implements Op.Revert {
  @Field(oneOf('revert'), 'Only for ops.') op!: 'revert';
  @Field(KEY, 'The key of an accepted command of this inventory.') commandId!: string;
  @Field(TEXT) note!: string;
  @Optional(BOOLEAN, PARTIAL) partial?: boolean;
}

const SHAPES = [
  AddOperation,
  RemoveOperation,
  MoveOperation,
  SwapOperation,
  SplitOperation,
  MergeOperation,
  EquipOperation,
  TransferOperation,
  BalanceOperation,
  PayOperation,
  CraftOperation,
  SetAttributesOperation,
  ResizeOperation,
  CreateOperation,
  ResetOperation,
  LoadOperation,
  FreezeOperation,
  RevertOperation,
] as const;

/** The type fails to compile if an operation has no shape. */
export const OPERATION: Op.Operation['op'] extends InstanceType<(typeof SHAPES)[number]>['op']
  ? Union
  : never = union('Operation', 'op', SHAPES);
