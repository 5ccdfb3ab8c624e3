import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import { unknownContainer } from '../lookups';
import type { LoadSave } from '../operations';
import type { RuledInventory } from '../ruled-inventory';
import { whole, type Outcome } from '../rules/outcome';
import { NO_ATTRIBUTES } from '../stack';
import { Findings, invalidSave } from './findings';
import { readSave, type SaveContents } from './read-save';
import { restoreEquipment, type Unplaced } from './restore-equipment';
import { restoreStacks, type CheckedStack } from './restore-stacks';
import { Stocker } from './stocker';

/** Every mode loads what it can and notes each problem; the mode then decides which are fatal. */
export function load(draft: Draft, inventory: RuledInventory, { save, mode = 'strict' }: LoadSave): Outcome {
  const [stacks, currencies] = [inventory.holdings.size, inventory.state.balances.length];
  if (stacks + currencies > 0) {
    const detail = `"${inventory.id}" holds ${stacks} stack(s) and ${currencies} balance(s). Put a reset first.`;
    return new Rejection('inventory_not_empty', detail, { inventoryId: inventory.id, stacks, currencies });
  }

  const findings = new Findings();
  const stocker = new Stocker(draft, inventory, findings, mode === 'keep');
  const contents = readSave(save, findings);
  loadCurrencies(stocker, contents);
  loadItems(stocker, contents);

  // A migration must lose nothing, so there whatever cannot be kept stops it.
  const fatal = { strict: findings.problems, keep: findings.losses, repair: [] }[mode];
  if (fatal.length > 0) return invalidSave(fatal);
  for (const problem of findings.problems) draft.adjust(problem);
  return whole(1);
}

function loadCurrencies(stocker: Stocker, { currencies }: SaveContents): void {
  const { draft, inventory, findings, waivesLimits } = stocker;
  for (const [currency, requested] of currencies) {
    const path = ['currencies', currency];
    const rule = stocker.admit(path, inventory.rules.currencies, 'currency', currency, requested);
    if (!rule) continue;
    const amount = waivesLimits ? requested : Math.min(requested, rule.max);
    if (requested > rule.max) {
      const detail = `${requested} "${currency}" is above the limit of ${rule.max}.`;
      findings.note(path, { reasonCode: 'balance_limit_exceeded', detail }, { requested, done: amount });
    }
    if (amount > 0) draft.emit(inventory.id, 'CurrencyCredited', { currency, amount, balance: amount });
  }
}

function loadItems(stocker: Stocker, contents: SaveContents): void {
  const { draft, inventory, findings } = stocker;
  const unplaced: Unplaced = new Map();
  for (const [itemId, quantity] of contents.items ?? []) {
    const item = stocker.admit(['items', itemId], inventory.rules.items, 'itemId', itemId, quantity);
    if (item) unplaced.set(item, quantity);
  }

  restoreStacks(stocker, checkStacks(stocker, contents, unplaced), contents.slots);
  for (const id of contents.slots.keys()) findings.lose(['slots', id], unknownContainer(inventory, id));

  // Equipment goes first, so that a full bag does not keep it out.
  restoreEquipment(stocker, contents.equipped, unplaced);
  for (const [item, quantity] of unplaced) {
    if (quantity > 0 && !draft.isTooLarge)
      stocker.placeAnywhere(['items', item.id], item, NO_ATTRIBUTES, quantity);
  }
}

/** `items` has the last word on how many there are: stacks are cut to it, and its surplus is added. */
function checkStacks(stocker: Stocker, { items, stacks }: SaveContents, unplaced: Unplaced): CheckedStack[] {
  if (!stacks) return [];
  const { inventory, findings } = stocker;
  const catalog = inventory.rules.items;
  const checked = stacks.flatMap((stack): CheckedStack[] => {
    const { path, itemId, quantity: requested } = stack;
    if (!items) {
      const item = stocker.admit(path, catalog, 'itemId', itemId, requested);
      return item ? [{ ...stack, item }] : [];
    }
    const item = catalog.get(itemId);
    const counted = item && unplaced.get(item);
    // An item that `items` lists and may not hold has been reported there.
    if (counted === undefined && items.has(itemId)) return [];
    const quantity = Math.min(requested, counted ?? 0);
    if (quantity < requested) {
      const detail = `The stacks hold more "${itemId}" than items counts.`;
      findings.lose(path, { reasonCode: 'invalid_save', detail }, { requested, done: quantity });
    }
    if (!item || counted === undefined || quantity === 0) return [];
    unplaced.set(item, counted - quantity);
    return [{ ...stack, item, quantity }];
  });
  for (const [{ id }, surplus] of unplaced) {
    const detail = `It counts ${surplus} more "${id}" than the stacks hold.`;
    if (surplus > 0) findings.note(['items', id], { reasonCode: 'invalid_save', detail });
  }
  return checked;
}
