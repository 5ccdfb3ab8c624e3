import type { Aggregate } from '../aggregate';
import type { InventoryTypeRule, Rules } from '../catalog/rules';
import type { Journal } from '../journal';
import type { InventoryEvent, PlacedStack, Profile, StackChange, StackShift } from './events';
import { Holdings } from './holdings';
import { placed, stackFrom, withQuantity, type Stack } from './stack';
import { Totals } from './totals';

interface Header {
  readonly version: number;
  readonly profile: Profile | null;
  readonly frozen: boolean;
}

export interface InventorySnapshot extends Header {
  readonly balances: [currency: string, balance: number][];
  readonly rootSlots: [container: string, slots: number][];
  readonly stacks: PlacedStack[];
}

const BASE_BYTES = 2500;

/** What an inventory holds, whatever the catalog says of it. `RuledInventory` adds the rules. */
export class Inventory implements Aggregate<InventoryEvent> {
  readonly holdings = new Holdings();
  private header: Header = { version: 0, profile: null, frozen: false };
  private readonly balanceOf: Map<string, number>;
  private readonly slotsOf: Map<string, number>;
  private totals: Totals | undefined;
  private adoptedVersion = 0;

  constructor(
    readonly id: string,
    snapshot?: InventorySnapshot,
  ) {
    this.balanceOf = new Map(snapshot?.balances);
    this.slotsOf = new Map(snapshot?.rootSlots);
    if (!snapshot) return;
    this.header = { version: snapshot.version, profile: snapshot.profile, frozen: snapshot.frozen };
    for (const stack of snapshot.stacks) this.holdings.put(undefined, stackFrom(stack));
  }

  get exists(): boolean {
    return this.header.profile !== null;
  }

  get profile(): Profile | null {
    return this.header.profile;
  }

  get version(): number {
    return this.header.version;
  }

  get frozen(): boolean {
    return this.header.frozen;
  }

  /** Balances above zero, by currency id. */
  get balances(): [currency: string, balance: number][] {
    return sortedEntries(this.balanceOf);
  }

  /** The sizes of root containers that were resized. */
  get rootSlots(): ReadonlyMap<string, number> {
    return this.slotsOf;
  }

  get bytes(): number {
    return BASE_BYTES + this.holdings.bytes + 100 * this.balanceOf.size;
  }

  balance(currency: string): number {
    return this.balanceOf.get(currency) ?? 0;
  }

  /** Counted on first use under each catalog version, so that replay never pays for it. */
  totalsUnder(rules: Rules, type: InventoryTypeRule): Totals {
    if (this.totals?.rules !== rules) this.totals = new Totals(rules, type, this.holdings);
    return this.totals;
  }

  adoptCatalog(version: number): void {
    // A dry run may have counted under a proposal that had this number but was never published.
    const trustedVersion = Math.min(this.adoptedVersion, this.totals?.rules.version ?? 0);
    if (trustedVersion < version) this.totals = undefined;
    this.adoptedVersion = Math.max(this.adoptedVersion, version);
  }

  evolve(event: InventoryEvent, journal?: Journal): void {
    if (event.version !== this.version) this.amend({ version: event.version }, journal);
    switch (event.type) {
      case 'InventoryCreated':
        this.amend({ profile: event.data }, journal);
        break;
      case 'InventoryFrozen':
      case 'InventoryUnfrozen':
        this.amend({ frozen: event.type === 'InventoryFrozen' }, journal);
        break;
      case 'ItemAdded':
      case 'ItemReceived':
        this.settle(event.data, journal);
        for (const stack of event.data.contents ?? []) this.put(undefined, stackFrom(stack), journal);
        break;
      case 'ItemRemoved':
      case 'ItemSent':
        for (const { stackId } of event.data.contents?.toReversed() ?? []) {
          this.put(this.holdings.require(stackId), undefined, journal);
        }
        this.settle(event.data, journal);
        break;
      case 'ItemMoved':
      case 'ItemEquipped':
      case 'ItemUnequipped':
      case 'StackSplit':
      case 'StackMerged':
        this.shift(event.data, journal);
        break;
      case 'AttributesChanged':
        this.put(this.holdings.require(event.data.stackId), stackFrom(event.data), journal);
        break;
      case 'ContainerResized':
        this.resize(event.data.container, event.data.slots, journal);
        break;
      case 'CurrencyCredited':
      case 'CurrencyDebited':
      case 'CurrencySent':
      case 'CurrencyReceived':
        setCount(this.balanceOf, event.data.currency, event.data.balance, journal);
        break;
      case 'CommandReverted':
      case 'CommandAccepted':
      case 'CommandRejected':
        break;
    }
  }

  toSnapshot(): InventorySnapshot {
    const stacks = this.holdings.all().map((stack) => placed(stack));
    return { ...this.header, balances: this.balances, rootSlots: sortedEntries(this.slotsOf), stacks };
  }

  private amend(change: Partial<Header>, journal?: Journal): void {
    const before = this.header;
    journal?.remember(() => {
      this.header = before;
      // Totals rest on the type, and the next creation may name another.
      if (!before.profile) this.totals = undefined;
    });
    this.header = Object.assign({}, before, change);
  }

  private settle(change: StackChange, journal?: Journal): void {
    const before = this.holdings.get(change.stackId);
    if (before) this.setQuantity(before, change.resultingQuantity, journal);
    else this.put(undefined, stackFrom(change, change.resultingQuantity), journal);
  }

  private shift(shift: StackShift, journal?: Journal): void {
    const source = this.holdings.require(shift.stackId);
    const { toStackId, to, resultingQuantity } = shift;
    if (toStackId !== source.id) this.setQuantity(source, shift.remaining, journal);
    const target = this.holdings.get(toStackId);
    const arrived = target ?? { ...source, id: toStackId, slots: undefined };
    this.put(target, { ...arrived, quantity: resultingQuantity, ...to }, journal);
  }

  private resize(containerId: string, slots: number, journal?: Journal): void {
    const bag = this.holdings.get(containerId);
    if (bag) this.put(bag, { ...bag, slots }, journal);
    else setCount(this.slotsOf, containerId, slots, journal);
  }

  private setQuantity(stack: Stack, quantity: number, journal?: Journal): void {
    this.put(stack, quantity === 0 ? undefined : withQuantity(stack, quantity), journal);
  }

  private put(before: Stack | undefined, after: Stack | undefined, journal?: Journal): void {
    this.totals?.put(before, after);
    this.holdings.put(before, after);
    journal?.remember(() => this.put(after, before));
  }
}

function setCount(counts: Map<string, number>, key: string, count: number, journal?: Journal): void {
  const before = counts.get(key) ?? 0;
  journal?.remember(() => setCount(counts, key, before));
  if (count === 0) counts.delete(key);
  else counts.set(key, count);
}

function sortedEntries(counts: Map<string, number>): [string, number][] {
  return [...counts].sort(([a], [b]) => (a < b ? -1 : 1));
}
