import { Rejection } from '../../rejection';
import type { OperationResult, Outcome } from '../rules/outcome';

export interface Goods {
  /** The same for things that are interchangeable. */
  readonly thing: string;
  readonly quantity: number;
}

/** Goods that are to leave one inventory, enter one, or both. */
export interface Step extends Goods {
  readonly from?: string;
  readonly to?: string;
}

/** For each inventory that cannot give back all that it gained: the least that it can of any one thing. */
export type Shares = ReadonlyMap<string, OperationResult>;

/** What a revert has asked of each inventory, and got. Only a partial one ever falls short. */
export class Accounts {
  readonly total = { requested: 0, done: 0 };
  /** What an inventory did not get back is not taken from it further on, or it would pay from its own goods. */
  private readonly unreturned = new Map<string, number>();
  private readonly taken = new Map<
    string,
    { readonly inventoryId: string; requested: number; done: number }
  >();

  /** An inventory is refunded no more than its share, or reverting a purchase would leave it the goods and the price. */
  constructor(private readonly allowed: Shares) {}

  /** Those who gave back less than they were allowed to get, with how much. */
  get shortfalls(): Shares {
    const shares = new Map<string, OperationResult>();
    for (const { inventoryId, requested, done } of this.taken.values()) {
      const least = shares.get(inventoryId) ?? this.allowed.get(inventoryId) ?? { requested: 1, done: 1 };
      if (BigInt(done) * BigInt(least.requested) < BigInt(least.done) * BigInt(requested))
        shares.set(inventoryId, { requested, done });
    }
    return shares;
  }

  isRefundedInFull(inventoryId: string): boolean {
    return !this.allowed.has(inventoryId);
  }

  /** `act` moves as much as it is told to, or less. */
  settle({ from, to, thing, quantity }: Step, act: (wanted: number) => Outcome): Rejection | undefined {
    const due = quantity - (from === undefined ? 0 : this.spare(from, { thing, quantity }));
    const share = to === undefined ? undefined : this.allowed.get(to);
    const wanted = Math.min(
      due,
      share ? Number((BigInt(quantity) * BigInt(share.done)) / BigInt(share.requested)) : due,
    );
    const outcome = wanted > 0 ? act(wanted) : { done: 0 };
    if (outcome instanceof Rejection) return outcome;
    if (from !== undefined) this.noteTaken(from, thing, quantity, outcome.done);
    if (to !== undefined) this.noteUnreturned(to, thing, quantity - outcome.done);
    this.count(quantity, outcome.done);
    return undefined;
  }

  /** Earlier events know the same goods by their earlier attributes. */
  rename(inventoryId: string, goods: Goods, formerThing: string): void {
    this.noteUnreturned(inventoryId, formerThing, this.spare(inventoryId, goods));
  }

  count(requested: number, done: number): void {
    this.total.requested += requested;
    this.total.done += done;
  }

  private spare(inventoryId: string, { thing, quantity }: Goods): number {
    const spared = Math.min(this.unreturned.get(keyOf(inventoryId, thing)) ?? 0, quantity);
    this.noteUnreturned(inventoryId, thing, -spared);
    return spared;
  }

  private noteUnreturned(inventoryId: string, thing: string, change: number): void {
    const key = keyOf(inventoryId, thing);
    this.unreturned.set(key, (this.unreturned.get(key) ?? 0) + change);
  }

  private noteTaken(inventoryId: string, thing: string, requested: number, done: number): void {
    const key = keyOf(inventoryId, thing);
    const before = this.taken.get(key) ?? { requested: 0, done: 0 };
    this.taken.set(key, { inventoryId, requested: before.requested + requested, done: before.done + done });
  }
}

/** No id holds a line break. */
function keyOf(inventoryId: string, thing: string): string {
  return `${inventoryId}\n${thing}`;
}
