import type { Stack } from './stack';

/** Stacks of one container in slot order. Two may share a slot for a moment, halfway through a swap. */
export class SlotList {
  private list: Stack[] = [];

  get stacks(): readonly Stack[] {
    return this.list;
  }

  at(slotIndex: number): Stack | undefined {
    const stack = this.list[this.firstFrom(slotIndex)];
    return stack?.slotIndex === slotIndex ? stack : undefined;
  }

  /** Up to the first gap, a stack's rank is its slot. */
  get lowestEmptySlot(): number {
    return this.firstWhere((stack, rank) => stack.slotIndex > rank);
  }

  /** How many slots it takes to reach the last stack. */
  get extent(): number {
    return (this.list.at(-1)?.slotIndex ?? -1) + 1;
  }

  insert(stack: Stack): void {
    // Most lists never hold a second, and growing an empty array makes room for seventeen.
    if (this.list.length === 0) this.list = [stack];
    else this.list.splice(this.firstFrom(stack.slotIndex), 0, stack);
  }

  remove(stack: Stack): void {
    this.list.splice(this.rankOf(stack), 1);
  }

  replace(stack: Stack, inSameSlot: Stack): void {
    this.list[this.rankOf(stack)] = inSameSlot;
  }

  private rankOf(stack: Stack): number {
    return this.list.indexOf(stack, this.firstFrom(stack.slotIndex));
  }

  private firstFrom(slotIndex: number): number {
    return this.firstWhere((stack) => stack.slotIndex >= slotIndex);
  }

  private firstWhere(isPast: (stack: Stack, rank: number) => boolean): number {
    let low = 0;
    let high = this.list.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (isPast(this.list[middle] as Stack, middle)) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
