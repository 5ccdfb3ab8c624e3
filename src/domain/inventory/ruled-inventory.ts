import type { ContainerRule, InventoryTypeRule, ItemRule, Rules } from '../catalog/rules';
import type { Weight } from '../catalog/weight';
import { present } from '../invariant';
import type { Profile } from './events';
import type { Holdings } from './holdings';
import type { Inventory } from './inventory';
import type { Stack } from './stack';
import type { Totals } from './totals';

/** A root container or a bag: one mechanism serves slots, bags and equipment. */
export interface Container {
  readonly id: string;
  readonly rule: ContainerRule;
  /** The rule's number of slots, or the size it was given by `resize`. */
  readonly slots: number;
  readonly isResized: boolean;
}

/** An existing inventory, read under one catalog version. */
export class RuledInventory {
  readonly id: string;
  readonly profile: Profile;
  readonly type: InventoryTypeRule;
  readonly holdings: Holdings;

  constructor(
    readonly state: Inventory,
    readonly rules: Rules,
  ) {
    this.id = state.id;
    this.profile = present(state.profile ?? undefined, 'the creation of an inventory');
    this.type = present(rules.inventoryTypes.get(this.profile.type), 'the type of an inventory');
    this.holdings = state.holdings;
  }

  get totals(): Totals {
    return this.state.totalsUnder(this.rules, this.type);
  }

  get weight(): Weight {
    return this.totals.total.weight;
  }

  get isOverweight(): boolean {
    return this.type.carryWeight !== undefined && this.weight > this.type.carryWeight;
  }

  /** In declared order. */
  get roots(): Container[] {
    const roots: Container[] = [];
    for (const id of this.type.containers.keys()) {
      const root = this.container(id);
      if (root) roots.push(root);
    }
    return roots;
  }

  itemOf({ itemId }: Pick<Stack, 'itemId'>): ItemRule {
    return present(this.rules.items.get(itemId), 'the definition of a held item');
  }

  /** A retired container lasts for as long as it holds something. */
  container(id: string): Container | undefined {
    const bag = this.holdings.get(id);
    // A patch can give `holds` to an item that is lying in stacks; those open once split.
    if (bag && bag.quantity > 1) return undefined;
    const rule = bag ? this.itemOf(bag).holds : this.type.containers.get(id);
    if (!rule || (rule.retired && !this.holdings.isFilled(id))) return undefined;
    const resized = rule.slotNames ? undefined : bag ? bag.slots : this.state.rootSlots.get(id);
    return { id, rule, slots: resized ?? rule.slots, isResized: resized !== undefined };
  }

  containerOf(stack: Stack): Container {
    return present(this.container(stack.container), 'the container of a stack');
  }

  /** The name of the slot that a stack is equipped in. */
  slotNameOf(stack: Stack): string | undefined {
    return this.type.containers.get(stack.container)?.slotNames?.[stack.slotIndex];
  }

  /** How many of an item the whole inventory may hold. */
  maxOwned(item: ItemRule): number {
    return this.type.shared ? Number.MAX_SAFE_INTEGER : item.maxOwned;
  }
}
