import { LIMITS } from '../../limits';
import { Rejection } from '../rejection';
import { Draft, type Adjustment, type Circumstances, type EarlierCommand } from './draft';
import type { InventoryEvent } from './events';
import type { InventoryCommand, Operation } from './operations';
import { revert } from './revert/revert';
import { add } from './rules/add';
import { resize, setAttributes } from './rules/alter';
import { craft } from './rules/craft';
import { changeBalance, pay } from './rules/currency';
import { equip, unequip } from './rules/equip';
import { create, freeze, reset } from './rules/lifecycle';
import type { OperationResult, Outcome } from './rules/outcome';
import { merge, move, split } from './rules/rearrange';
import { remove } from './rules/remove';
import { swap } from './rules/swap';
import { transfer } from './rules/transfer';
import { load } from './saves/load-save';

/** What an accepted command's answer holds besides its events. */
export interface Summary {
  readonly versions: Record<string, number>;
  readonly results: readonly OperationResult[];
  readonly adjustments?: readonly Adjustment[];
}

export interface InventoryDecision {
  /** At least one is in the addressed inventory. A rejection is the only event. */
  readonly events: readonly InventoryEvent[];
  readonly summary?: Summary;
}

/** Decides a command whole, and leaves every inventory as it found it. `earlier` carried the same `once` token. */
export function decide(
  addressedId: string,
  command: InventoryCommand,
  given: Circumstances,
  earlier?: EarlierCommand,
): InventoryDecision {
  const { version } = given.inventory(addressedId);
  const about = { inventoryId: addressedId, version };
  const rejected = (rejection: Rejection, operationIndex: number | null = null): InventoryDecision => {
    const op = operationIndex === null ? null : (command.operations[operationIndex]?.op ?? null);
    const data = { ...rejection.toVerdict(), op, request: command };
    return { events: [{ type: 'CommandRejected', ...about, operationIndex, data }] };
  };

  const unmet = (earlier && alreadyApplied(command, earlier)) ?? versionConflict(command, given);
  if (unmet) return rejected(unmet);

  const draft = new Draft(given);
  try {
    const results: OperationResult[] = [];
    for (const [index, operation] of command.operations.entries()) {
      draft.operationIndex = index;
      const outcome = run(draft, addressedId, operation);
      if (draft.isTooLarge) return rejected(tooLarge(draft), index);
      if (outcome instanceof Rejection) return rejected(outcome, index);
      if (operation.as !== undefined) draft.names.set(`@${operation.as}`, outcome.stackId);
      results.push({ requested: outcome.requested, done: outcome.done });
    }
    const addressed = draft.open(addressedId);
    if (addressed instanceof Rejection) return rejected(addressed);

    const { events, versions } = draft;
    if (addressed.state.version === version) {
      events.push({ type: 'CommandAccepted', ...about, operationIndex: null, data: {} });
    }
    const adjustments = command.operations.some(({ op }) => op === 'load') ? draft.adjustments : undefined;
    return { events, summary: { versions, results, adjustments } };
  } finally {
    draft.discard();
  }
}

function run(draft: Draft, addressedId: string, operation: Operation): Outcome {
  if (operation.op === 'create') return create(draft, operation);
  const inventory = draft.open(operation.inventoryId ?? addressedId);
  if (inventory instanceof Rejection) return inventory;
  switch (operation.op) {
    case 'add':
      return add(draft, inventory, operation);
    case 'remove':
      return remove(draft, inventory, operation);
    case 'move':
      return move(draft, inventory, operation);
    case 'swap':
      return swap(draft, inventory, operation);
    case 'split':
      return split(draft, inventory, operation);
    case 'merge':
      return merge(draft, inventory, operation);
    case 'equip':
      return equip(draft, inventory, operation);
    case 'unequip':
      return unequip(draft, inventory, operation);
    case 'transfer':
      return transfer(draft, inventory, operation);
    case 'credit':
    case 'debit':
      return changeBalance(draft, inventory, operation);
    case 'pay':
      return pay(draft, inventory, operation);
    case 'craft':
      return craft(draft, inventory, operation);
    case 'setAttributes':
      return setAttributes(draft, inventory, operation);
    case 'resize':
      return resize(draft, inventory, operation);
    case 'reset':
      return reset(draft, inventory);
    case 'load':
      return load(draft, inventory, operation);
    case 'freeze':
    case 'unfreeze':
      return freeze(draft, inventory, operation);
    case 'revert':
      return revert(draft, inventory, operation);
  }
}

function alreadyApplied({ once }: InventoryCommand, { commandId, time }: EarlierCommand): Rejection {
  const detail = `A command with once = "${String(once)}" was accepted at ${time}.`;
  return new Rejection('already_applied', detail, { once, commandId, time });
}

function versionConflict(
  { expectedVersions = {} }: InventoryCommand,
  given: Circumstances,
): Rejection | undefined {
  for (const [inventoryId, expected] of Object.entries(expectedVersions)) {
    const actual = given.inventory(inventoryId).version;
    if (actual === expected) continue;
    const detail = `"${inventoryId}" is at version ${actual}, not ${expected}.`;
    return new Rejection('version_conflict', detail, { inventoryId, expected, actual });
  }
  return undefined;
}

function tooLarge({ events }: Draft): Rejection {
  const detail = `Its events would pass ${LIMITS.commitBytes} bytes. Spread its stacks over several commands: for a save, load some and add the rest.`;
  return new Rejection('command_too_large', detail, {
    limit: LIMITS.commitBytes,
    eventsAtLeast: events.length,
  });
}
