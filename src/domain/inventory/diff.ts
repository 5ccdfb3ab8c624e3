import { canonicalJson } from '../json';
import type { InventoryView, StackView } from './view';

interface Change {
  readonly before: number;
  readonly after: number;
  readonly change: number;
}

/** Only what differs is listed. */
export interface Difference {
  readonly items: readonly (Change & { readonly itemId: string })[];
  readonly currencies: readonly (Change & { readonly currency: string })[];
  /** Null on the side where the stack is not in the inventory. */
  readonly stacks: readonly { id: string; before: StackView | null; after: StackView | null }[];
}

type Side = Pick<InventoryView, 'stacks' | 'currencies'>;

const NOTHING: Side = { stacks: [], currencies: {} };

export function difference(before = NOTHING, after = NOTHING): Difference {
  const items = ({ stacks }: Side): [string, number][] =>
    stacks.map(({ itemId, quantity }) => [itemId, quantity]);
  const [was, is] = [byId(before), byId(after)];
  return {
    items: changes(items(before), items(after)).map(([itemId, change]) => ({ itemId, ...change })),
    currencies: changes(Object.entries(before.currencies), Object.entries(after.currencies)).map(
      ([currency, change]) => ({ currency, ...change }),
    ),
    stacks: [...new Set([...was.keys(), ...is.keys()])]
      .map((id) => ({ id, before: was.get(id) ?? null, after: is.get(id) ?? null }))
      .filter((stack) => essenceOf(stack.before) !== essenceOf(stack.after)),
  };
}

function byId({ stacks }: Side): Map<string, StackView> {
  return new Map(stacks.map((stack) => [stack.id, stack]));
}

/** A new name or picture in the catalog is no change to a stack. */
function essenceOf(stack: StackView | null): string {
  return stack ? canonicalJson([stack.quantity, stack.container, stack.slotIndex, stack.attributes]) : '';
}

function changes(before: [string, number][], after: [string, number][]): [string, Change][] {
  const totals = new Map<string, { before: number; after: number }>();
  for (const [side, counts] of [
    ['before', before],
    ['after', after],
  ] as const) {
    for (const [id, count] of counts) {
      const total = totals.get(id) ?? { before: 0, after: 0 };
      total[side] += count;
      totals.set(id, total);
    }
  }
  return [...totals]
    .filter(([, total]) => total.before !== total.after)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([id, total]) => [id, { ...total, change: total.after - total.before }]);
}
