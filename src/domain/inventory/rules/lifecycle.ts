import { DEFAULT_ZONE, isSamePoint, outOfBounds } from '../../movement/geometry';
import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import type { Profile } from '../events';
import type { Inventory } from '../inventory';
import { findInCatalog } from '../lookups';
import type { Create, Freeze, InventorySpec } from '../operations';
import type { RuledInventory } from '../ruled-inventory';
import { debit } from './currency';
import { whole, type Outcome } from './outcome';
import { emitRemoved } from './remove';

function profileOf(
  id: string,
  { type, owner = id, position, zone }: InventorySpec,
  nearZone = DEFAULT_ZONE,
): Profile {
  return { type, owner, position, zone: zone ?? (position && nearZone) };
}

export function existsAs({ id, profile }: Inventory, spec: InventorySpec): boolean {
  const { type, owner, zone, position } = profileOf(id, spec);
  return (
    profile?.type === type &&
    profile.owner === owner &&
    profile.zone === zone &&
    isSamePoint(profile.position, position)
  );
}

export function create(draft: Draft, operation: Create): Outcome {
  const { inventoryId } = operation;
  const { rules, actor } = draft.given;
  const existing = draft.given.inventory(inventoryId).profile;
  if (existing) {
    const place = existing.position
      ? `, at ${JSON.stringify(existing.position)} in "${String(existing.zone)}"`
      : '';
    const detail = `"${inventoryId}" already exists, with type "${existing.type}" and owner "${existing.owner}"${place}.`;
    return new Rejection('inventory_exists', detail, { inventoryId, ...existing });
  }
  const type = findInCatalog(rules.inventoryTypes, 'type', operation.type, 'to make');
  if (type instanceof Rejection) return type;

  const profile = profileOf(inventoryId, operation, actor?.whereabouts?.zone);
  draft.emit(inventoryId, 'InventoryCreated', profile);
  const created = draft.open(inventoryId);
  if (created instanceof Rejection) return created;
  const { position, zone = DEFAULT_ZONE } = profile;
  return (actor && position && outOfBounds(position, rules.movementIn(zone).bounds)) ?? whole(1);
}

export function reset(draft: Draft, inventory: RuledInventory): Outcome {
  // Contents go before their bags.
  for (const stack of inventory.holdings.all().reverse())
    emitRemoved(draft, inventory, stack, stack.quantity);
  for (const [currency, amount] of inventory.state.balances) debit(draft, inventory, { currency, amount });
  return whole(1);
}

export function freeze(draft: Draft, inventory: RuledInventory, { op, note }: Freeze): Outcome {
  const frozen = op === 'freeze';
  if (inventory.state.frozen !== frozen) {
    draft.emit(inventory.id, frozen ? 'InventoryFrozen' : 'InventoryUnfrozen', { note });
  }
  return whole(1);
}
