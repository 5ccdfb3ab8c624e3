import { goodsChangesOf, type GameEvent } from '../events';
import { slotKey, type Slot } from './board';

export interface SlotMark extends Slot {
  readonly itemId: string;
  /** 0 if only the stack's attributes changed. */
  readonly change: number;
}

export interface Marks {
  /** By `slotKey`. */
  readonly slots: ReadonlyMap<string, SlotMark>;
  readonly currencies: ReadonlyMap<string, number>;
}

/** What the events of one command did to one inventory. */
export function marksOf(events: readonly GameEvent[]): Marks {
  const slots = new Map<string, SlotMark>();
  const currencies = new Map<string, number>();
  const mark = ({ container, slotIndex }: Slot, itemId: string, change: number): void => {
    const key = slotKey({ container, slotIndex });
    const earlier = slots.get(key);
    const isSameItem = earlier?.itemId === itemId;
    // In a swap, a slot is marked with what came and not with what left.
    if (earlier && !isSameItem && change < 0) return;
    slots.set(key, { container, slotIndex, itemId, change: change + (isSameItem ? earlier.change : 0) });
  };
  for (const event of events) {
    if (event.type === 'CommandAccepted') continue;
    const { data } = event;
    const change = goodsChangesOf(event)[0]?.quantity ?? 0;
    if ('currency' in data) currencies.set(data.currency, (currencies.get(data.currency) ?? 0) + change);
    else if ('remaining' in data) {
      mark(data.from, data.itemId, -data.quantity);
      mark(data.to, data.itemId, data.quantity);
    } else if ('stackId' in data) mark(data, data.itemId, change);
  }
  return { slots, currencies };
}

export const NO_MARKS = marksOf([]);
