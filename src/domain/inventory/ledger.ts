import type { BalanceChange, InventoryEvent, StackChange } from './events';

/** One change in how much an inventory holds of an item or a currency. */
export interface LedgerEntry {
  readonly itemId?: string;
  readonly currency?: string;
  readonly stackId?: string;
  /** Negative for a loss. */
  readonly quantity: number;
  /** The other inventory of a transfer. Without one, the goods were created or destroyed. */
  readonly counterparty?: string;
  readonly counterpartyStackId?: string;
  readonly recipeId?: string;
}

const NONE: readonly LedgerEntry[] = [];

/** What an event does to its inventory's totals. Each stack inside a traded bag has an entry of its own. */
export function ledgerEntries(event: InventoryEvent): readonly LedgerEntry[] {
  switch (event.type) {
    case 'ItemAdded':
      return itemEntries(event.data, 1);
    case 'ItemRemoved':
      return itemEntries(event.data, -1);
    case 'ItemSent':
      return itemEntries(event.data, -1, event.data.toInventoryId, event.data.toStackId);
    case 'ItemReceived':
      return itemEntries(event.data, 1, event.data.fromInventoryId, event.data.fromStackId);
    case 'CurrencyCredited':
      return currencyEntries(event.data, 1);
    case 'CurrencyDebited':
      return currencyEntries(event.data, -1);
    case 'CurrencySent':
      return currencyEntries(event.data, -1, event.data.toInventoryId);
    case 'CurrencyReceived':
      return currencyEntries(event.data, 1, event.data.fromInventoryId);
    case 'InventoryCreated':
    case 'InventoryFrozen':
    case 'InventoryUnfrozen':
    case 'ItemMoved':
    case 'ItemEquipped':
    case 'ItemUnequipped':
    case 'StackSplit':
    case 'StackMerged':
    case 'AttributesChanged':
    case 'ContainerResized':
    case 'CommandReverted':
    case 'CommandAccepted':
    case 'CommandRejected':
      return NONE;
  }
}

function itemEntries(
  change: StackChange,
  sign: 1 | -1,
  counterparty?: string,
  otherStackId?: string,
): LedgerEntry[] {
  const { recipeId, contents = [] } = change;
  return [change, ...contents].map(({ itemId, stackId, quantity }, at) => {
    const counterpartyStackId = at === 0 ? otherStackId : stackId;
    return { itemId, stackId, quantity: sign * quantity, counterparty, counterpartyStackId, recipeId };
  });
}

function currencyEntries(change: BalanceChange, sign: 1 | -1, counterparty?: string): LedgerEntry[] {
  const { currency, amount, recipeId } = change;
  return [{ currency, quantity: sign * amount, counterparty, recipeId }];
}
