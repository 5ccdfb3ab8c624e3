import { present } from '../invariant';
import { SlotList } from './slot-list';
import type { Stack } from './stack';

interface Contents {
  readonly all: SlotList;
  readonly byItem: Map<string, SlotList>;
}

const EMPTY = new SlotList();
/** Rounded up from what they take on V8's heap, with ids of usual lengths. */
const BYTES = { stack: 250, item: 200, container: 900 };

/** An inventory's stacks as a forest, indexed so that an operation visits only what it needs. */
export class Holdings {
  private readonly stacks = new Map<string, Stack>();
  /** Only containers that hold something are here. */
  private readonly contents = new Map<string, Contents>();
  private readonly quantities = new Map<string, number>();
  private attributeBytes = 0;

  get size(): number {
    return this.stacks.size;
  }

  get bytes(): number {
    const indexes = this.quantities.size * BYTES.item + this.contents.size * BYTES.container;
    return this.size * BYTES.stack + indexes + this.attributeBytes;
  }

  get(stackId: string): Stack | undefined {
    return this.stacks.get(stackId);
  }

  require(stackId: string): Stack {
    return present(this.stacks.get(stackId), 'a stack');
  }

  quantityOf(itemId: string): number {
    return this.quantities.get(itemId) ?? 0;
  }

  isFilled(containerId: string): boolean {
    return this.contents.has(containerId);
  }

  /** A container's direct children, or only those of one item. */
  in(containerId: string, itemId?: string): Pick<SlotList, 'stacks' | 'at' | 'lowestEmptySlot' | 'extent'> {
    const contents = this.contents.get(containerId);
    return (itemId === undefined ? contents?.all : contents?.byItem.get(itemId)) ?? EMPTY;
  }

  filledBags(): Stack[] {
    return [...this.contents.keys()].flatMap((id) => this.stacks.get(id) ?? []);
  }

  /** Everything in these containers at any depth, each bag just before its contents. */
  within(containerIds: readonly string[]): Stack[] {
    const found: Stack[] = [];
    const pending = containerIds.flatMap((id) => this.in(id).stacks).reverse();
    for (let stack = pending.pop(); stack; stack = pending.pop()) {
      found.push(stack);
      if (this.isFilled(stack.id)) pending.push(...this.in(stack.id).stacks.toReversed());
    }
    return found;
  }

  /** Every stack, in an order that depends on the state alone, not on how it came about. */
  all(): Stack[] {
    return this.within([...this.contents.keys()].filter((id) => !this.stacks.has(id)).sort());
  }

  /** Adds, removes or changes one stack, whose item stays the same. A bag's contents stay attached to its id. */
  put(before: Stack | undefined, after: Stack | undefined): void {
    const changed = after ?? before;
    if (changed) this.count(changed.itemId, (after?.quantity ?? 0) - (before?.quantity ?? 0));
    this.attributeBytes += (after?.attributes.length ?? 0) - (before?.attributes.length ?? 0);
    if (after) this.stacks.set(after.id, after);
    else if (before) this.stacks.delete(before.id);

    if (before && after?.container === before.container && after.slotIndex === before.slotIndex) {
      for (const list of this.listsFor(before)) list.replace(before, after);
      return;
    }
    if (after) for (const list of this.listsFor(after)) list.insert(after);
    if (before) this.unlist(before);
  }

  private count(itemId: string, change: number): void {
    const quantity = this.quantityOf(itemId) + change;
    if (quantity === 0) this.quantities.delete(itemId);
    else this.quantities.set(itemId, quantity);
  }

  private listsFor({ container, itemId }: Stack): [all: SlotList, ofItem: SlotList] {
    let contents = this.contents.get(container);
    if (!contents) this.contents.set(container, (contents = { all: new SlotList(), byItem: new Map() }));
    let ofItem = contents.byItem.get(itemId);
    if (!ofItem) contents.byItem.set(itemId, (ofItem = new SlotList()));
    return [contents.all, ofItem];
  }

  private unlist(stack: Stack): void {
    const [all, ofItem] = this.listsFor(stack);
    all.remove(stack);
    ofItem.remove(stack);
    if (all.stacks.length === 0) this.contents.delete(stack.container);
    else if (ofItem.stacks.length === 0) this.contents.get(stack.container)?.byItem.delete(stack.itemId);
  }
}
