import type { ContainerRule, InventoryTypeRule, ItemRule, Rules } from '../catalog/rules';
import type { Weight } from '../catalog/weight';
import { present } from '../invariant';
import type { Holdings } from './holdings';
import type { Stack } from './stack';

/** Stacks and weight, at any depth. */
export interface Load {
  readonly items: number;
  readonly weight: Weight;
}

export const NO_LOAD: Load = { items: 0, weight: 0n };

export function plus(a: Load, b: Load): Load {
  return { items: a.items + b.items, weight: a.weight + b.weight };
}

export function minus(a: Load, b: Load): Load {
  return { items: a.items - b.items, weight: a.weight - b.weight };
}

/** A container on the open path. */
export interface Enclosure {
  readonly id: string;
  readonly rule: ContainerRule;
  /** The rest of the inventory. It cannot change while the path runs through this container. */
  readonly outside: Load;
}

/** Of several enclosing containers, those that would refuse first. */
export interface Tightest {
  readonly byItems: Enclosure;
  readonly byWeight: Enclosure;
  /** For each banned `slotKind`, a container that bans it. */
  readonly bans: ReadonlyMap<string, string>;
}

interface Step extends Enclosure {
  readonly depth: number;
  readonly tightest: Tightest;
}

/**
 * What each container holds under one catalog version, kept up to date by delta.
 *
 * A change counts in every container around it. Rather than walk them all each time, the path from a root
 * to the last container used stays open: a container on it holds the inventory's total less what lay outside
 * when it was opened. So a change costs its distance from the one before, not its depth.
 */
export class Totals {
  private sum = NO_LOAD;
  private readonly closed = new Map<string, Load>();
  private readonly path: Step[] = [];
  private readonly open = new Map<string, Step>();

  constructor(
    readonly rules: Rules,
    private readonly type: InventoryTypeRule,
    private readonly holdings: Holdings,
  ) {
    for (const stack of holdings.all().reverse()) {
      this.closed.set(stack.container, plus(this.inside(stack.container), this.loadOf(stack)));
      if (!holdings.get(stack.container)) this.sum = plus(this.sum, this.loadOf(stack));
    }
  }

  get total(): Load {
    return this.sum;
  }

  inside(containerId: string): Load {
    const step = this.open.get(containerId);
    return step ? minus(this.sum, step.outside) : (this.closed.get(containerId) ?? NO_LOAD);
  }

  /** A stack with its contents. */
  loadOf(stack: Stack): Load {
    const own = { items: 1, weight: this.itemOf(stack).weight * BigInt(stack.quantity) };
    return plus(own, this.inside(stack.id));
  }

  /** Call just before the holdings change. */
  put(before: Stack | undefined, after: Stack | undefined): void {
    if (before) {
      this.openPathTo(before.container);
      this.sum = minus(this.sum, this.loadOf(before));
    }
    if (after) {
      this.openPathTo(after.container);
      this.sum = plus(this.sum, this.loadOf(after));
    }
  }

  /** Whether the container is that bag, or lies inside it. */
  isWithin(containerId: string, bagId: string): boolean {
    this.openPathTo(containerId);
    return this.open.has(bagId);
  }

  /** Looks at the container and all around it, except those that already enclose `from`. */
  tightestAround(containerId: string, from?: string): Tightest | undefined {
    if (from === undefined) {
      this.openPathTo(containerId);
      return this.path.at(-1)?.tightest;
    }
    this.openPathTo(from);
    const shared = this.openPathTo(containerId);
    return this.path.slice(shared).reduce(tighten, undefined);
  }

  /** Returns how much of the old path is kept. */
  private openPathTo(containerId: string): number {
    const toOpen: string[] = [];
    let id: string | undefined = containerId;
    for (; id !== undefined && !this.open.has(id); id = this.holdings.get(id)?.container) toOpen.push(id);
    const kept = id === undefined ? 0 : (this.open.get(id) as Step).depth + 1;
    while (this.path.length > kept) this.closeLast();
    for (const next of toOpen.reverse()) this.openNext(next);
    return kept;
  }

  private openNext(id: string): void {
    const bag = this.holdings.get(id);
    const rule = present(bag ? this.itemOf(bag).holds : this.type.containers.get(id), 'a container rule');
    const outside = minus(this.sum, this.inside(id));
    const tightest = tighten(this.path.at(-1)?.tightest, { id, rule, outside });
    const step = { id, rule, outside, depth: this.path.length, tightest };
    this.closed.delete(id);
    this.path.push(step);
    this.open.set(id, step);
  }

  private closeLast(): void {
    const { id } = this.path.pop() as Step;
    const load = this.inside(id);
    this.open.delete(id);
    if (load.items > 0) this.closed.set(id, load);
  }

  private itemOf({ itemId }: Stack): ItemRule {
    return present(this.rules.items.get(itemId), 'the definition of a held item');
  }
}

function tighten(outer: Tightest | undefined, inner: Enclosure): Tightest {
  const { byItems = inner, byWeight = inner, bans = new Map<string, string>() } = outer ?? {};
  const itemCeiling = ({ outside, rule }: Enclosure): number => outside.items + rule.maxItems;
  const weightCeiling = ({ outside, rule }: Enclosure): Weight => outside.weight + rule.maxWeight;
  const newBans = inner.rule.forbids.filter((kind) => !bans.has(kind));
  return {
    byItems: itemCeiling(inner) <= itemCeiling(byItems) ? inner : byItems,
    byWeight: weightCeiling(inner) <= weightCeiling(byWeight) ? inner : byWeight,
    bans: newBans.length ? new Map([...bans, ...newBans.map((kind) => [kind, inner.id] as const)]) : bans,
  };
}
