import type { JsonObject } from './json';

/** Games and dashboards depend on these codes: add to them, never rename. */
export const REASONS = {
  invalid_quantity: 'Invalid quantity',
  invalid_item: 'Unknown or retired item',
  invalid_currency: 'Unknown or retired currency',
  invalid_recipe: 'Unknown or retired recipe',
  invalid_inventory_type: 'Unknown or retired inventory type',
  unknown_inventory: 'No such inventory',
  unknown_stack: 'No such stack',
  unknown_container: 'No such container',
  unknown_command: 'No such command',
  invalid_slot: 'No such slot',
  inventory_exists: 'The inventory already exists',
  inventory_not_empty: 'The inventory is not empty',
  inventory_full: 'The inventory is full',
  container_full: 'The container is full',
  insufficient_quantity: 'Not enough items',
  insufficient_funds: 'Not enough currency',
  max_owned_exceeded: 'Too many of this item',
  balance_limit_exceeded: 'The balance would pass its limit',
  slot_occupied: 'The slot is taken',
  slot_mismatch: 'The item does not belong there',
  not_stackable: 'The stacks do not match',
  stack_full: 'The stack is full',
  container_cycle: 'A bag cannot go inside itself',
  container_not_empty: 'The container is not empty',
  same_source_and_target: 'Source and target are the same',
  not_owner: 'The actor does not own the inventory',
  out_of_reach: 'The inventory is out of reach',
  out_of_bounds: 'Out of bounds',
  inventory_frozen: 'The inventory is frozen',
  version_conflict: 'The inventory has another version',
  invalid_save: 'The save has problems',
  already_applied: 'Already applied',
  already_reverted: 'Already reverted',
  command_too_large: 'The command changes too much at once',
  stale_move: 'The move is out of date',
  overweight: 'The player carries too much',
  horizontal_step_exceeded: 'The step is too long',
  vertical_step_exceeded: 'The step is too steep',
  speed_exceeded: 'The player moves too fast',
} as const;

export type ReasonCode = keyof typeof REASONS;

/** What a rule answered, as it is stored. */
export interface Verdict {
  readonly reasonCode: ReasonCode;
  readonly detail: string;
  readonly details: JsonObject;
}

/** A rule's refusal. It is returned, never thrown: an exception is a bug. */
export class Rejection implements Verdict {
  constructor(
    readonly reasonCode: ReasonCode,
    readonly detail: string,
    readonly details: JsonObject,
  ) {}

  toVerdict(): Verdict {
    return { reasonCode: this.reasonCode, detail: this.detail, details: this.details };
  }
}
