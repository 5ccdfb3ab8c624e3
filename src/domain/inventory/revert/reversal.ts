import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import type { InventoryEvent, Portion, StackChange } from '../events';
import { creditHeld, debit, pay } from '../rules/currency';
import type { OperationResult, Outcome } from '../rules/outcome';
import { swap } from '../rules/swap';
import { encodeAttributes } from '../stack';
import { ItemReturns, type Manifest } from './item-returns';

/** Goods that are to leave one inventory, enter one, or both. */
interface Step {
  readonly from?: string;
  readonly to?: string;
  /** The same for things that are interchangeable. */
  readonly thing: string;
  readonly quantity: number;
}

/** Undoes a command's events, the last first, so that each finds the room and the goods that it left. */
export class Reversal {
  private requested = 0;
  private done = 0;
  private readonly items: ItemReturns;
  /** What an inventory did not get back is not taken from it further on, or it would pay from its own goods. */
  private readonly unreturned = new Map<string, number>();

  constructor(
    private readonly draft: Draft,
    private readonly partial: boolean,
  ) {
    this.items = new ItemReturns(draft, partial);
  }

  undo(events: readonly InventoryEvent[]): OperationResult | Rejection {
    const pending = [...events];
    for (let event = pending.pop(); event && !this.draft.isTooLarge; event = pending.pop()) {
      if (this.swapsBack(event, pending.at(-1))) {
        pending.pop();
        continue;
      }
      const refusal = this.undoOne(event);
      if (refusal) return refusal;
    }
    return { requested: this.requested, done: this.done };
  }

  private undoOne(event: InventoryEvent): Rejection | undefined {
    const { draft, items, partial } = this;
    const inventory = draft.open(event.inventoryId);
    if (inventory instanceof Rejection) return inventory;
    const { id } = inventory;
    if (event.type === 'ItemAdded') {
      return this.take({ from: id, ...itemsIn(event.data) }, (n) => items.destroy(inventory, event.data, n));
    }
    if (event.type === 'ItemRemoved') {
      return this.take({ to: id, ...itemsIn(event.data) }, (n) => items.remake(inventory, event.data, n));
    }
    if (event.type === 'ItemReceived') return this.sendBack(event);
    if (event.type === 'AttributesChanged') this.renameUnreturned(event);
    if ('remaining' in event.data) items.trail.link(event.data.stackId, event.data.toStackId);
    if (!('currency' in event.data)) return undefined;

    const { currency, amount: quantity } = event.data;
    const sum = { thing: currency, quantity };
    if (event.type === 'CurrencyCredited') {
      return this.take({ from: id, ...sum }, (amount) =>
        debit(draft, inventory, { currency, amount, partial }),
      );
    }
    if (event.type === 'CurrencyDebited') {
      return this.take({ to: id, ...sum }, (amount) =>
        creditHeld(draft, inventory, { currency, amount, partial }),
      );
    }
    if (event.type !== 'CurrencyReceived') return undefined;
    const toInventoryId = event.data.fromInventoryId;
    return this.take({ from: id, to: toInventoryId, ...sum }, (amount) =>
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
      this.count(portion.quantity - quantity, portion.quantity - quantity);
      const former = at === 0 ? { ...data.from, stackId: fromStackId } : portion;
      const refusal = this.take({ from, to, ...itemsIn(portion), quantity }, (wanted) =>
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
        stacks.length === manifest.size && stacks.every(({ id, quantity }) => manifest.get(id) === quantity)
      );
    };
    const inventory = this.draft.open(first.inventoryId);
    if (inventory instanceof Rejection || !isIntact(first) || !isIntact(second)) return false;
    const other = { withStackId: second.data.stackId, withInventoryId: second.inventoryId };
    if (swap(this.draft, inventory, { stackId: first.data.stackId, ...other }) instanceof Rejection)
      return false;
    for (const { data } of [first, second]) {
      for (const { quantity } of [data, ...(data.contents ?? [])]) this.count(quantity, quantity);
    }
    return true;
  }

  /** Earlier events know the same goods by their earlier attributes. */
  private renameUnreturned({ inventoryId, data }: InventoryEvent<'AttributesChanged'>): void {
    const missing = this.spare(inventoryId, itemsIn(data));
    const former = itemsIn({ ...data, attributes: data.previousAttributes });
    this.noteUnreturned(inventoryId, former.thing, missing);
  }

  private take({ from, to, thing, quantity }: Step, act: (wanted: number) => Outcome): Rejection | undefined {
    const spared = from === undefined ? 0 : this.spare(from, { thing, quantity });
    const outcome = quantity > spared ? act(quantity - spared) : { done: 0 };
    if (outcome instanceof Rejection) return outcome;
    if (to !== undefined) this.noteUnreturned(to, thing, quantity - outcome.done);
    this.count(quantity, outcome.done);
    return undefined;
  }

  /** How much of this never came back to the inventory, and so is not asked of it. */
  private spare(inventoryId: string, { thing, quantity }: Step): number {
    const spared = Math.min(this.unreturned.get(`${inventoryId}\n${thing}`) ?? 0, quantity);
    this.noteUnreturned(inventoryId, thing, -spared);
    return spared;
  }

  private noteUnreturned(inventoryId: string, thing: string, change: number): void {
    const key = `${inventoryId}\n${thing}`;
    if (change !== 0) this.unreturned.set(key, (this.unreturned.get(key) ?? 0) + change);
  }

  private count(requested: number, done: number): void {
    this.requested += requested;
    this.done += done;
  }
}

function itemsIn({ itemId, attributes, quantity }: Portion): Pick<Step, 'thing' | 'quantity'> {
  return { thing: `${itemId}\n${encodeAttributes(attributes)}`, quantity };
}

function manifestOf({ contents = [] }: StackChange): Manifest {
  return new Map(contents.map(({ stackId, quantity }) => [stackId, quantity]));
}
