import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import type { InventoryEvent, Portion, StackChange } from '../events';
import { creditHeld, debit, pay } from '../rules/currency';
import { swap } from '../rules/swap';
import { encodeAttributes } from '../stack';
import type { Accounts, Goods } from './accounts';
import { ItemReturns, type Manifest } from './item-returns';

/** Undoes a command's events, the last first, so that each finds the room and the goods that it left. */
export class Reversal {
  private readonly items: ItemReturns;

  constructor(
    private readonly draft: Draft,
    private readonly partial: boolean,
    private readonly accounts: Accounts,
  ) {
    this.items = new ItemReturns(draft, partial);
  }

  undo(events: readonly InventoryEvent[]): Rejection | undefined {
    const pending = [...events];
    for (let event = pending.pop(); event && !this.draft.isTooLarge; event = pending.pop()) {
      if (this.swapsBack(event, pending.at(-1))) {
        pending.pop();
        continue;
      }
      const refusal = this.undoOne(event);
      if (refusal) return refusal;
    }
    return undefined;
  }

  private undoOne(event: InventoryEvent): Rejection | undefined {
    const { draft, items, partial } = this;
    const inventory = draft.open(event.inventoryId);
    if (inventory instanceof Rejection) return inventory;
    const { id } = inventory;
    if (event.type === 'ItemAdded') {
      return this.accounts.settle({ from: id, ...itemsIn(event.data) }, (n) =>
        items.destroy(inventory, event.data, n),
      );
    }
    if (event.type === 'ItemRemoved') {
      return this.accounts.settle({ to: id, ...itemsIn(event.data) }, (n) =>
        items.remake(inventory, event.data, n),
      );
    }
    if (event.type === 'ItemReceived') return this.sendBack(event);
    if (event.type === 'AttributesChanged') {
      const former = itemsIn({ ...event.data, attributes: event.data.previousAttributes });
      this.accounts.rename(id, itemsIn(event.data), former.thing);
    }
    if ('remaining' in event.data) items.trail.link(event.data.stackId, event.data.toStackId);
    if (!('currency' in event.data)) return undefined;

    const { currency, amount: quantity } = event.data;
    const sum = { thing: currency, quantity };
    if (event.type === 'CurrencyCredited') {
      return this.accounts.settle({ from: id, ...sum }, (amount) =>
        debit(draft, inventory, { currency, amount, partial }),
      );
    }
    if (event.type === 'CurrencyDebited') {
      return this.accounts.settle({ to: id, ...sum }, (amount) =>
        creditHeld(draft, inventory, { currency, amount, partial }),
      );
    }
    if (event.type !== 'CurrencyReceived') return undefined;
    const toInventoryId = event.data.fromInventoryId;
    return this.accounts.settle({ from: id, to: toInventoryId, ...sum }, (amount) =>
      pay(draft, inventory, { currency, amount, toInventoryId }, partial),
    );
  }

  /** The stack, and then whatever of a bag's contents did not come along in it. */
  private sendBack({ inventoryId: from, data }: InventoryEvent<'ItemReceived'>): Rejection | undefined {
    const { fromInventoryId: to, fromStackId, contents = [] } = data;
    const [holder, origin] = [this.draft.open(from), this.draft.open(to)];
    if (holder instanceof Rejection) return holder;
    if (origin instanceof Rejection) return origin;

    const manifest = manifestOf(data);
    for (const [at, portion] of [data, ...contents].entries()) {
      const quantity = at === 0 ? portion.quantity : (manifest.get(portion.stackId) ?? 0);
      this.accounts.count(portion.quantity - quantity, portion.quantity - quantity);
      const former = at === 0 ? { ...data.from, stackId: fromStackId } : portion;
      const refusal = this.accounts.settle({ from, to, ...itemsIn(portion), quantity }, (wanted) =>
        this.items.send({ holder, origin, portion, former, manifest }, wanted),
      );
      if (refusal || this.draft.isTooLarge) return refusal;
    }
    return undefined;
  }

  /** Full inventories have room only for an exchange, so two stacks that are as a swap left them swap again. */
  private swapsBack(second: InventoryEvent, first: InventoryEvent | undefined): boolean {
    // Only a swap has two arrivals in a row.
    if (first?.type !== 'ItemReceived' || second.type !== 'ItemReceived') return false;
    const isIntact = ({ inventoryId, data }: InventoryEvent<'ItemReceived'>): boolean => {
      const { holdings } = this.draft.given.inventory(inventoryId);
      const manifest = manifestOf(data).set(data.stackId, data.quantity);
      const stacks = [holdings.get(data.stackId) ?? [], holdings.within([data.stackId])].flat();
      return (
        this.accounts.isRefundedInFull(inventoryId) &&
        stacks.length === manifest.size &&
        stacks.every(({ id, quantity }) => manifest.get(id) === quantity)
      );
    };
    const inventory = this.draft.open(first.inventoryId);
    if (inventory instanceof Rejection || !isIntact(first) || !isIntact(second)) return false;
    const other = { withStackId: second.data.stackId, withInventoryId: second.inventoryId };
    if (swap(this.draft, inventory, { stackId: first.data.stackId, ...other }) instanceof Rejection)
      return false;
    for (const { data } of [first, second]) {
      for (const { quantity } of [data, ...(data.contents ?? [])]) this.accounts.count(quantity, quantity);
    }
    return true;
  }
}

function itemsIn({ itemId, attributes, quantity }: Portion): Goods {
  return { thing: `${itemId}\n${encodeAttributes(attributes)}`, quantity };
}

function manifestOf({ contents = [] }: StackChange): Manifest {
  return new Map(contents.map(({ stackId, quantity }) => [stackId, quantity]));
}
