import type { Portion, Slot } from '../events';
import { planPlacement, type Goods } from '../placement';
import type { Target } from '../room';
import type { RuledInventory } from '../ruled-inventory';
import { stacksOfItem } from '../selection';
import type { Stack } from '../stack';

/** Finds the stacks that old events speak of, though splits, merges and returns have put them under other ids. */
export class Trail {
  private readonly heirs = new Map<string, string[]>();

  /** What the events knew as `stackId` may now be in `heirId`. */
  link(stackId: string, heirId: string): void {
    this.heirs.set(stackId, [...new Set([...this.idsOf(stackId), ...this.idsOf(heirId)])]);
  }

  /** The same stacks first, then like ones. A stack may be taken out as soon as it is yielded. */
  *stacksOf(inventory: RuledInventory, { stackId, itemId, attributes }: Portion): Generator<Stack> {
    const sameIds = this.idsOf(stackId);
    for (const id of sameIds) {
      const stack = inventory.holdings.get(id);
      if (stack) yield stack;
    }
    for (const like of stacksOfItem(inventory, { itemId, attributes }, { takesBagsWhole: false })) {
      if (!sameIds.includes(like.id) && inventory.holdings.get(like.id)) yield like;
    }
  }

  /** Goods try the place that they left before first fit, which could give them the room that others need. */
  formerPlace(inventory: RuledInventory, goods: Goods, slot: Slot): Target | undefined {
    const [container] = this.idsOf(slot.container).flatMap((id) => inventory.container(id) ?? []);
    if (!container) return undefined;
    const { slotIndex } = slot;
    const targets: Target[] = [{ container }];
    if (container.rule.slotNames?.[slotIndex] !== undefined) targets.unshift({ container, slotIndex });
    return targets.find((target) => !planPlacement(inventory, goods, target).obstacle);
  }

  private idsOf(stackId: string): string[] {
    return this.heirs.get(stackId) ?? [stackId];
  }
}
