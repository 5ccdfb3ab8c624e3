import { LIMITS } from '../../../limits';
import type { ItemRule } from '../../catalog/rules';
import type { Path } from '../../mistake';
import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import { findInCatalog, targetIn } from '../lookups';
import { ownedRoom } from '../ownership-limit';
import { firstFitTargets, newGoods, planPlacement, type Goods, type Landing } from '../placement';
import { chooseSlot, slotOccupied, type Target } from '../room';
import type { RuledInventory } from '../ruled-inventory';
import { emitAdded } from '../rules/add';
import type { Findings } from './findings';

/** Puts a save's holdings into an inventory, noting what the rules do not allow. */
export class Stocker {
  constructor(
    readonly draft: Draft,
    readonly inventory: RuledInventory,
    readonly findings: Findings,
    /** Whether retired things and holdings above the limits are kept. */
    readonly waivesLimits: boolean,
  ) {}

  /** The catalog's entry, if the save may hold it. */
  admit<Entry extends { retired: boolean }>(
    path: Path,
    entries: ReadonlyMap<string, Entry>,
    field: 'itemId' | 'currency',
    id: string,
    requested: number,
  ): Entry | undefined {
    const entry = findInCatalog(entries, field, id, 'to make');
    if (!(entry instanceof Rejection)) return entry;
    const kept = this.waivesLimits ? entries.get(id) : undefined;
    if (kept) this.findings.note(path, entry, { requested, done: requested });
    else this.findings.lose(path, entry, { requested, done: 0 });
    return kept;
  }

  /** Makes one stack in that very place, and returns its id or why not. */
  placeExactly(path: Path, goods: Goods, target: Target): string | undefined | Rejection {
    const { draft, inventory } = this;
    const { item, quantity } = goods;
    const container = target.container.id;
    const children = inventory.holdings.in(container);
    const slotIndex = chooseSlot(inventory, target, item) ?? children.lowestEmptySlot;
    const occupant = children.at(slotIndex);
    if (occupant) return slotOccupied(inventory, occupant);

    const plan = planPlacement(inventory, goods, { container: target.container, slotIndex });
    const slot = targetIn(inventory, target.container, slotIndex);
    const refusal = slot instanceof Rejection ? slot : plan.obstacle?.(quantity, plan.fits);
    if (refusal) {
      const isSlot = Number.isInteger(slotIndex) && slotIndex >= 0 && slotIndex < LIMITS.stacksPerInventory;
      if (!this.waivesLimits || !isSlot || this.hardRoom(item, quantity) < quantity) return refusal;
      this.findings.note(path, refusal, { requested: quantity, done: quantity });
    }
    return emitAdded(draft, inventory, goods, [{ container, slotIndex, onto: undefined, quantity }]);
  }

  /** By first fit; what does not fit is cut, or kept if limits are waived. Returns the last stack. */
  placeAnywhere(path: Path, item: ItemRule, attributes: string, requested: number): string | undefined {
    const { draft, inventory } = this;
    const goods = newGoods(item, attributes, requested);
    const plan = planPlacement(inventory, goods);
    const stackId = emitAdded(draft, inventory, goods, plan.landings());
    if (!plan.obstacle) return stackId;

    const refusal = plan.obstacle(requested, plan.fits);
    const excess = requested - plan.fits;
    const container = this.overflowContainer(item);
    if (!this.waivesLimits || container === undefined || this.hardRoom(item) < excess) {
      this.findings.lose(path, refusal, { requested, done: plan.fits });
      return stackId;
    }
    this.findings.note(path, refusal, { requested, done: requested });
    return emitAdded(draft, inventory, goods, this.overflow(container, item, excess));
  }

  /** What not even a migration may pass: the limit on stacks, and exact counting. */
  private hardRoom(item: ItemRule, stackSize = item.stackMax): number {
    const stacks = LIMITS.stacksPerInventory - this.inventory.holdings.size;
    return Math.min(stacks * stackSize, ownedRoom(this.inventory, item, Number.MAX_SAFE_INTEGER));
  }

  private overflowContainer({ slotKind }: ItemRule): string | undefined {
    const roots = firstFitTargets(this.inventory).map(({ container }) => container);
    return (roots.find(({ rule }) => rule.accepts?.includes(slotKind) ?? true) ?? roots[0])?.id;
  }

  private *overflow(container: string, { stackMax }: ItemRule, quantity: number): Generator<Landing> {
    for (let left = quantity; left > 0; left -= stackMax) {
      const slotIndex = this.inventory.holdings.in(container).lowestEmptySlot;
      yield { container, slotIndex, onto: undefined, quantity: Math.min(left, stackMax) };
    }
  }
}
