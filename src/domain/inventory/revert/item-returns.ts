import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import type { PlacedStack, Portion, Slot } from '../events';
import { goodsFrom, newGoods, planPlacement } from '../placement';
import type { RuledInventory } from '../ruled-inventory';
import { emitAdded } from '../rules/add';
import { resize } from '../rules/alter';
import type { Outcome } from '../rules/outcome';
import { destroyFrom } from '../rules/remove';
import { send } from '../rules/transfer';
import { notEnough } from '../selection';
import { encodeAttributes, type Stack } from '../stack';
import { Trail } from './trail';

/** What has yet to go back of the contents that a bag came with, by stack id. */
export type Manifest = Map<string, number>;

export interface Claim {
  readonly holder: RuledInventory;
  readonly origin: RuledInventory;
  /** As it arrived at the holder. */
  readonly portion: Portion;
  /** As it lay at the origin. */
  readonly former: Slot & { readonly stackId: string };
  readonly manifest: Manifest;
}

/** The inverses of adding, removing and transferring items. */
export class ItemReturns {
  readonly trail = new Trail();

  constructor(
    private readonly draft: Draft,
    private readonly partial: boolean,
  ) {}

  destroy(inventory: RuledInventory, added: Portion, quantity: number): Outcome {
    const source = { itemId: added.itemId, stacks: () => this.trail.stacksOf(inventory, added) };
    return destroyFrom(this.draft, inventory, source, { quantity, partial: this.partial });
  }

  /** Even if the item has since been retired: a patch strands nothing. */
  remake(inventory: RuledInventory, removed: PlacedStack, quantity: number): Outcome {
    const { draft, trail } = this;
    const goods = newGoods(inventory.itemOf(removed), encodeAttributes(removed.attributes), quantity);
    const plan = planPlacement(inventory, goods, trail.formerPlace(inventory, goods, removed));
    if (plan.obstacle && !this.partial) return plan.obstacle(quantity, plan.fits);
    const container = this.tracking(removed.stackId, () =>
      emitAdded(draft, inventory, goods, plan.landings()),
    );
    const { slots } = removed;
    if (container !== undefined && slots !== undefined) resize(draft, inventory, { container, slots });
    return { requested: quantity, done: plan.fits };
  }

  send({ holder, origin, portion, former, manifest }: Claim, requested: number): Outcome {
    const { draft, trail, partial } = this;
    let done = 0;
    let blocked: Stack | undefined;
    for (const stack of trail.stacksOf(holder, portion)) {
      const inside = holder.holdings.within([stack.id]);
      if (inside.some(({ id, quantity }) => quantity > (manifest.get(id) ?? 0))) {
        blocked ??= stack;
        continue;
      }
      const wanted = Math.min(stack.quantity, requested - done);
      const target = trail.formerPlace(origin, goodsFrom(holder, stack, wanted), former);
      const sent = this.tracking(former.stackId, () => send(draft, holder, stack, wanted, origin, target));
      done += sent.done;
      if (sent.obstacle && !partial) return sent.obstacle(requested, done);
      if (sent.done > 0)
        for (const { id, quantity } of inside) manifest.set(id, (manifest.get(id) ?? 0) - quantity);
      if (done === requested || draft.isTooLarge) return { requested, done };
    }
    if (partial) return { requested, done };
    return blocked ? holdsMore(holder, blocked) : notEnough(holder, portion.itemId, requested, done);
  }

  /** Notes where the goods of a former stack come to rest, for the events before this one. */
  private tracking<Result>(formerId: string, act: () => Result): Result {
    const start = this.draft.events.length;
    const result = act();
    for (const event of this.draft.events.slice(start)) {
      if (event.type === 'ItemAdded' || event.type === 'ItemReceived')
        this.trail.link(formerId, event.data.stackId);
    }
    return result;
  }
}

function holdsMore({ id }: RuledInventory, bag: Stack): Rejection {
  const detail = `"${bag.itemId}" in "${id}" holds things that did not come in it. Move them out first.`;
  return new Rejection('container_not_empty', detail, {
    inventoryId: id,
    container: bag.id,
    itemId: bag.itemId,
  });
}
