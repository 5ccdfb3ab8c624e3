import type { InventoryTypeRule, ItemRule, Rules } from '../catalog/rules';
import { present } from '../invariant';
import { Enclosure, type Tightest } from './enclosure';
import type { Holdings } from './holdings';
import { minus, NO_LOAD, plus, type Load } from './load';
import type { Stack } from './stack';

/** What each container holds under one catalog version: counted once, then kept up to date by delta. */
export class Totals {
  private sum = NO_LOAD;
  /** Every container that holds something, and any empty one that has been asked about. */
  private readonly enclosures = new Map<string, Enclosure>();

  constructor(
    readonly rules: Rules,
    private readonly type: InventoryTypeRule,
    private readonly holdings: Holdings,
  ) {
    const stacks = holdings.all();
    const loads = new Map<string, Load>();
    for (const stack of stacks.toReversed()) {
      const own = this.ownLoadOf(stack);
      const whole = plus(own, loads.get(stack.id) ?? NO_LOAD);
      loads.set(stack.container, plus(whole, loads.get(stack.container) ?? NO_LOAD));
      this.sum = plus(this.sum, own);
    }
    for (const { container } of stacks) this.enclosure(container, loads.get(container));
  }

  get total(): Load {
    return this.sum;
  }

  inside(containerId: string): Load {
    return this.enclosures.get(containerId)?.load ?? NO_LOAD;
  }

  /** A stack with its contents. */
  loadOf(stack: Stack): Load {
    return plus(this.ownLoadOf(stack), this.inside(stack.id));
  }

  /** Call just before the holdings change. */
  put(before: Stack | undefined, after: Stack | undefined): void {
    const leaving = before ? minus(NO_LOAD, this.loadOf(before)) : NO_LOAD;
    const arriving = after ? this.loadOf(after) : NO_LOAD;
    const change = plus(leaving, arriving);
    this.sum = plus(this.sum, change);
    if (before && before.container === after?.container) {
      this.enclosure(before.container).add(change);
      return;
    }
    if (before) {
      this.enclosure(before.container).add(leaving);
      this.enclosures.get(before.id)?.moveInto(after && this.enclosure(after.container));
      if (!after) this.enclosures.delete(before.id);
    }
    if (after) this.enclosure(after.container).add(arriving);
  }

  /** Whether the container is that bag, or lies inside it. */
  isWithin(containerId: string, bagId: string): boolean {
    const container = this.enclosure(containerId);
    return this.enclosures.get(bagId)?.encloses(container) ?? false;
  }

  /** Looks at the container and all around it, except those that already enclose `from`. */
  tightestAround(containerId: string, from?: string): Tightest | undefined {
    return this.enclosure(containerId).tightestAround(from === undefined ? undefined : this.enclosure(from));
  }

  private enclosure(id: string, load = NO_LOAD): Enclosure {
    let enclosure = this.enclosures.get(id);
    if (!enclosure) {
      const bag = this.holdings.get(id);
      const rule = present(bag ? this.itemOf(bag).holds : this.type.containers.get(id), 'a container rule');
      const parent = bag && present(this.enclosures.get(bag.container), 'the container of a bag');
      this.enclosures.set(id, (enclosure = new Enclosure(id, rule, load, parent)));
    }
    return enclosure;
  }

  private ownLoadOf(stack: Stack): Load {
    const { weight, slotKind } = this.itemOf(stack);
    const kinds = this.rules.forbiddenKinds.has(slotKind) ? new Map([[slotKind, 1]]) : NO_LOAD.kinds;
    return { items: 1, weight: weight * BigInt(stack.quantity), kinds };
  }

  private itemOf({ itemId }: Stack): ItemRule {
    return present(this.rules.items.get(itemId), 'the definition of a held item');
  }
}
