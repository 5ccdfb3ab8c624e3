import type { ItemRule } from '../../catalog/rules';
import { Rejection } from '../../rejection';
import { unknownContainer } from '../lookups';
import { newGoods } from '../placement';
import { resize } from '../rules/alter';
import { groupByContainer } from '../selection';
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
  const byId = indexById(stocker, stacks);
  const byContainer = groupByContainer(stacks);
  const waiting = new Set(stacks);
  const ready: [stack: CheckedStack, container: string][] = [];
  const homeless: CheckedStack[] = [];

  function open(savedId: string, id: string): void {
    restoreSize(stocker, sizes, savedId, id);
    for (const stack of byContainer.get(savedId)?.toReversed() ?? []) {
      if (waiting.delete(stack)) ready.push([stack, id]);
    }
  }

  function openBag(bag: CheckedStack, id: string | undefined): void {
    if (id !== undefined && bag.id !== undefined && byId.get(bag.id) === bag) open(bag.id, id);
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
      else openBag(stack, made);
    }
  }

  function displace(stack: CheckedStack, why: Rejection): void {
    if (stack.container !== undefined) findings.note(stack.path, why);
    homeless.push(stack);
  }

  function placeHomeless(): void {
    for (let stack = homeless.shift(); stack && !draft.isTooLarge; stack = homeless.shift()) {
      openBag(stack, stocker.placeAnywhere(stack.path, stack.item, stack.attributes, stack.quantity));
      placeReady();
    }
  }

  function rescue(stack: CheckedStack, why?: Rejection): void {
    if (!waiting.delete(stack)) return;
    displace(stack, why ?? unknownContainer(inventory, stack.container ?? ''));
    placeHomeless();
  }

  for (const { id } of inventory.roots.toReversed()) open(id, id);
  placeReady();
  placeHomeless();

  // What still waits is in no container, or in a bag that was lost, or in a ring of bags. The outermost
  // goes first, since what is inside it can then keep its place.
  for (const stack of waiting) {
    const chain = new Set<CheckedStack>();
    let outer: CheckedStack | undefined = stack;
    for (; outer && waiting.has(outer) && !chain.has(outer); outer = byId.get(outer.container))
      chain.add(outer);
    if (outer && chain.has(outer))
      rescue(outer, new Rejection('container_cycle', 'It lies inside itself.', {}));
    for (const each of [...chain].reverse()) rescue(each);
  }
}

/** A repeated id would leave it to chance which bag holds what, so it stays with its first bearer. */
function indexById(
  { inventory, findings }: Stocker,
  stacks: CheckedStack[],
): Map<string | undefined, CheckedStack> {
  const byId = new Map<string | undefined, CheckedStack>();
  for (const stack of stacks) {
    const { id, path } = stack;
    if (id === undefined) continue;
    if (byId.has(id) || inventory.type.containers.has(id)) {
      findings.note([...path, 'id'], {
        reasonCode: 'invalid_save',
        detail: `The id "${id}" is already in use.`,
      });
    } else {
      byId.set(id, stack);
    }
  }
  return byId;
}

function restoreSize(stocker: Stocker, sizes: Map<string, number>, savedId: string, container: string): void {
  const slots = sizes.get(savedId);
  if (slots === undefined) return;
  sizes.delete(savedId);
  const outcome = resize(stocker.draft, stocker.inventory, { container, slots });
  if (outcome instanceof Rejection) stocker.findings.lose(['slots', savedId], outcome);
}
