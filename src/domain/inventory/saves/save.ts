import type { ReasonCode } from '../../rejection';
import { namedSlotsFor } from '../room';
import type { RuledInventory } from '../ruled-inventory';
import { viewStack, type StackView } from '../view';

export interface Save {
  readonly currencies: Record<string, number>;
  /** Everything, equipped and in bags too. */
  readonly items: Record<string, number>;
  /** Slot names to item ids; it only points into `items`. */
  readonly equipped: Record<string, string>;
  readonly stacks: readonly StackView[];
  /** The sizes of resized containers, if there are any. */
  readonly slots?: Record<string, number>;
}

export interface SaveProblem {
  readonly path: string;
  /** What the same thing would be refused as in a command, or `invalid_save` for the save's own shape. */
  readonly reasonCode: ReasonCode;
  readonly message: string;
  readonly requested?: number;
  readonly done?: number;
}

export function exportSave(inventory: RuledInventory): Save {
  const { holdings, state, roots } = inventory;
  const stacks = holdings.within(roots.map(({ id }) => id));
  const equipped = stacks.flatMap((stack) => {
    const name = inventory.slotNameOf(stack);
    const belongs = (): boolean =>
      namedSlotsFor(inventory.containerOf(stack), inventory.itemOf(stack)).includes(stack.slotIndex);
    return name !== undefined && belongs() ? [[name, stack.itemId] as const] : [];
  });
  const resized = [...roots, ...stacks.flatMap(({ id }) => inventory.container(id) ?? [])]
    .filter(({ isResized }) => isResized)
    .map(({ id, slots }) => [id, slots] as const);
  return {
    currencies: Object.fromEntries(state.balances),
    items: Object.fromEntries(stacks.map(({ itemId }) => [itemId, holdings.quantityOf(itemId)])),
    equipped: Object.fromEntries(equipped),
    stacks: stacks.map((stack) => viewStack(inventory, stack)),
    slots: resized.length > 0 ? Object.fromEntries(resized) : undefined,
  };
}
