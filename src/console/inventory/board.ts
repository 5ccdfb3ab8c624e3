import { createContext, use } from 'react';
import type { Schemas } from '../../client';
import type { Marks } from './marks';

export type Inventory = Schemas['Inventory'];
export type Stack = Schemas['Stack'];
export type Container = Schemas['Container'];

export interface Slot {
  readonly container: string;
  readonly slotIndex: number;
}

/** An id holds no control character, so this cannot be ambiguous. */
export function slotKey({ container, slotIndex }: Slot): string {
  return `${container}\n${slotIndex}`;
}

/** An inventory's flat lists, indexed. In maps, since an id may be `__proto__`. */
export class Contents {
  readonly stacks = new Map<string, Stack>();
  readonly containers: ReadonlyMap<string, Container>;
  readonly roots: readonly Container[];
  private readonly bySlot = new Map<string, Stack>();
  private readonly ends = new Map<string, number>();

  constructor({ stacks, containers }: Inventory) {
    for (const stack of stacks) {
      this.stacks.set(stack.id, stack);
      this.bySlot.set(slotKey(stack), stack);
      this.ends.set(stack.container, Math.max(this.endOf(stack.container), stack.slotIndex + 1));
    }
    this.containers = new Map(containers.map((container) => [container.id, container]));
    this.roots = containers.filter(({ id }) => !this.stacks.has(id));
  }

  at(slot: Slot): Stack | undefined {
    return this.bySlot.get(slotKey(slot));
  }

  /** One past its last slot in use. */
  endOf(container: string): number {
    return this.ends.get(container) ?? 0;
  }

  isBag({ id }: Stack): boolean {
    return this.containers.has(id);
  }

  nameOf({ container, slotIndex }: Slot): string | undefined {
    const slots = this.containers.get(container)?.slots;
    return Array.isArray(slots) ? slots[slotIndex] : undefined;
  }

  /** The bags around a container, itself included if it is one. */
  *bagsAround(container: string): Generator<Stack> {
    for (let bag = this.stacks.get(container); bag; bag = this.stacks.get(bag.container)) yield bag;
  }
}

/** What can be done to stacks in edit mode. */
export interface Hands {
  /** Picked up by keyboard or pointer, and not yet put down. */
  readonly held: Stack | undefined;
  readonly refusedAt: string | undefined;
  readonly pickUp: (stack: Stack | undefined) => void;
  readonly putDown: (stack: Stack, slot: Slot, isSplit: boolean) => void;
  readonly split: (stack: Stack) => void;
  readonly drop: (stack: Stack) => void;
  readonly toggleEquipped: (stack: Stack) => void;
}

/** What every grid of one inventory shares, in whichever window it is. */
export interface Board {
  readonly contents: Contents;
  readonly marks: Marks;
  readonly changedBags: ReadonlySet<string>;
  readonly selected: Stack | undefined;
  /** Selects a stack, and opens or closes it if it is a bag. */
  readonly choose: (stack: Stack | undefined) => void;
  readonly hands: Hands | undefined;
}

export const BoardContext = createContext<Board | undefined>(undefined);

export function useBoard(): Board {
  return use(BoardContext) as Board;
}
