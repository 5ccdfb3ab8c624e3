import type { Aggregate, DomainEvent } from './aggregate';
import type { PublishedCatalog } from './catalog/published-catalog';
import type { Rules } from './catalog/rules';
import type { InventoryEvent, Portion, StackChange, StackShift } from './inventory/events';
import type { Inventory } from './inventory/inventory';
import { ledgerEntries } from './inventory/ledger';
import { isQuantity } from './inventory/lookups';
import { RuledInventory } from './inventory/ruled-inventory';
import { canonicalJson } from './json';
import type { PlayerEvent } from './movement/events';
import { isSamePoint } from './movement/geometry';
import type { Player } from './movement/player';

// Replay trusts events. These say where that trust is misplaced; each message completes "the event …".

export function eventFault(state: Aggregate, event: DomainEvent): string | undefined {
  if ('inventoryId' in event) return inventoryFault(state as Inventory, event);
  if ('playerId' in event) return playerFault(state as Player, event);
  return mismatch('catalog version', event.data.version, (state as PublishedCatalog).version + 1);
}

/** Limits are no invariants: a patch can lower one below what is held. */
export function* structuralFaults(state: Inventory, rules: Rules): Generator<string> {
  if (!state.exists) return;
  const inventory = new RuledInventory(state, rules);
  const { holdings } = state;
  const stacks = holdings.within([...inventory.type.containers.keys()]);
  if (stacks.length !== holdings.size) yield `${holdings.size - stacks.length} stack(s) are in no container`;
  const places = new Set(stacks.map(({ container, slotIndex }) => `${slotIndex} ${container}`));
  if (places.size !== stacks.length) yield 'two stacks share a slot';
  for (const { id, itemId } of stacks)
    if (!rules.items.has(itemId)) yield `stack ${id} is of the unknown item "${itemId}"`;
  for (const [currency] of state.balances)
    if (!rules.currencies.has(currency)) yield `it has the unknown currency "${currency}"`;
}

function mismatch(what: string, given: number, due: number): string | undefined {
  return given === due ? undefined : `gives ${what} ${given}, where ${due} is due`;
}

function playerFault({ standing }: Player, event: PlayerEvent): string | undefined {
  const before = standing?.whereabouts;
  const from = event.type === 'MoveRejected' ? event.data.stays?.position : event.data.from;
  if (!isSamePoint(from ?? undefined, before?.position)) return 'starts where the player was not';
  if (event.type === 'MoveRejected') return undefined;
  return mismatch('sequence', event.data.sequence, (before?.sequence ?? 0) + 1);
}

function inventoryFault(state: Inventory, event: InventoryEvent): string | undefined {
  const { type, version, data } = event;
  if (type === 'InventoryCreated' && state.exists) return 'creates an inventory that exists';
  if (type !== 'InventoryCreated' && type !== 'CommandRejected' && !state.exists)
    return 'comes before the creation';
  if (version !== state.version && version !== state.version + 1)
    return mismatch('version', version, state.version + 1);
  const [entry] = ledgerEntries(event);
  const change = entry?.quantity ?? ('remaining' in data ? data.quantity : undefined);
  if (change === undefined) return undefined;
  if (!isQuantity('amount' in data ? data.amount : (data as Portion).quantity))
    return 'has no valid quantity';
  if ('balance' in data) return countFault('balance', data.balance, state.balance(data.currency) + change);
  if (!('remaining' in data)) return changeFault(state, data as StackChange, change);
  return shiftFault(state, data as StackShift);
}

function shiftFault(state: Inventory, shift: StackShift): string | undefined {
  const { stackId, toStackId, quantity } = shift;
  const atTarget = toStackId === stackId ? 0 : held(state, { ...shift, stackId: toStackId });
  return (
    countFault('remainder', shift.remaining, held(state, shift) - quantity) ??
    mismatch('resulting quantity', shift.resultingQuantity, atTarget + quantity)
  );
}

function changeFault(state: Inventory, data: StackChange, change: number): string | undefined {
  const fault = countFault('resulting quantity', data.resultingQuantity, held(state, data) + change);
  if (fault !== undefined || data.resultingQuantity > 0) return fault;
  const inside = state.holdings.within([data.stackId]).map(({ id, quantity }) => [id, quantity]);
  const listed = data.contents?.map(({ stackId, quantity }) => [stackId, quantity]) ?? [];
  return canonicalJson(inside) === canonicalJson(listed) ? undefined : 'does not list what the bag holds';
}

function countFault(what: string, given: number, due: number): string | undefined {
  return due < 0 ? `takes ${-due} more than there is` : mismatch(what, given, due);
}

/** NaN, which nothing equals, if the stack is of another item. */
function held({ holdings }: Inventory, { stackId, itemId }: Portion): number {
  const stack = holdings.get(stackId);
  return !stack ? 0 : stack.itemId === itemId ? stack.quantity : NaN;
}
