import type { ItemRule } from '../../catalog/rules';
import { Rejection } from '../../rejection';
import { unknownContainer } from '../lookups';
import { newGoods } from '../placement';
import { resize } from '../rules/alter';
import type { SavedStack } from './read-save';
import type { Stocker } from './stocker';

export interface CheckedStack extends SavedStack {
  readonly item: ItemRule;
}

/**
 * Puts each stack back in its place under a new id, bags before their contents. One whose place is
 * impossible goes in by first fit afterwards, so that it cannot take the place of another.
 */
export function restoreStacks(stocker: Stocker, stacks: CheckedStack[], sizes: Map<string, number>): void {
  const { draft, inventory, findings } = stocker;
  const waiting = new Map<string | undefined, CheckedStack[]>();
  for (const stack of stacks) {
    const siblings = waiting.get(stack.container);
    if (siblings) siblings.push(stack);
    else waiting.set(stack.container, [stack]);
  }
  const ready: [stack: CheckedStack, container: string][] = [];
  const homeless: CheckedStack[] = [];

  function open(savedId: string | undefined, id: string | undefined): void {
    if (savedId === undefined || id === undefined) return;
    restoreSize(stocker, sizes, savedId, id);
    for (const stack of waiting.get(savedId)?.toReversed() ?? []) ready.push([stack, id]);
    waiting.delete(savedId);
  }

  function placeReady(): void {
    for (let next = ready.pop(); next && !draft.isTooLarge; next = ready.pop()) {
      const [stack, containerId] = next;
      const container = inventory.container(containerId);
      const goods = newGoods(stack.item, stack.attributes, stack.quantity);
      const made = container
        ? stocker.placeExactly(stack.path, goods, { container, slotIndex: stack.slotIndex })
        : unknownContainer(inventory, stack.container ?? containerId);
      if (made instanceof Rejection) displace(stack, made);
      else open(stack.id, made);
    }
  }

  function displace(stack: CheckedStack, why: Rejection): void {
    if (stack.container !== undefined) findings.note(stack.path, why);
    homeless.push(stack);
  }

  function placeHomeless(): void {
    for (let stack = homeless.shift(); stack && !draft.isTooLarge; stack = homeless.shift()) {
      open(stack.id, stocker.placeAnywhere(stack.path, stack.item, stack.attributes, stack.quantity));
      placeReady();
    }
  }

  for (const { id } of inventory.roots.toReversed()) open(id, id);
  placeReady();
  placeHomeless();

  // What still waits is in no container, or in a bag that was lost, or in a ring of bags.
  const savedIds = new Set(stacks.map(({ id }) => id));
  const isInBag = (container: string | undefined): number =>
    Number(container !== undefined && savedIds.has(container));
  for (const container of [...waiting.keys()].sort((a, b) => isInBag(a) - isInBag(b))) {
    for (const stack of waiting.get(container) ?? [])
      displace(stack, unknownContainer(inventory, container ?? ''));
    waiting.delete(container);
    placeHomeless();
  }
}

function restoreSize(stocker: Stocker, sizes: Map<string, number>, savedId: string, container: string): void {
  const slots = sizes.get(savedId);
  if (slots === undefined) return;
  sizes.delete(savedId);
  const outcome = resize(stocker.draft, stocker.inventory, { container, slots });
  if (outcome instanceof Rejection) stocker.findings.lose(['slots', savedId], outcome);
}
