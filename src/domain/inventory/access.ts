import type { Whereabouts } from '../movement/events';
import { DEFAULT_ZONE, exceeds, floorDistance } from '../movement/geometry';
import { Rejection } from '../rejection';
import type { RuledInventory } from './ruled-inventory';

/** The player whose own intent a command is. */
export interface Actor {
  readonly id: string;
  readonly whereabouts: Whereabouts | undefined;
  /** Inventories whose owners agreed. */
  readonly consent: readonly string[];
}

export function refusesActor(inventory: RuledInventory, actor: Actor): Rejection | undefined {
  const { owner } = inventory.profile;
  if (owner !== actor.id && !inventory.type.shared && !actor.consent.includes(inventory.id)) {
    const detail = `"${inventory.id}" belongs to "${owner}", not to "${actor.id}".`;
    return new Rejection('not_owner', detail, { inventoryId: inventory.id, owner, actor: actor.id });
  }
  return outOfReach(inventory, actor);
}

function outOfReach({ id, profile, rules }: RuledInventory, actor: Actor): Rejection | undefined {
  const { position, zone = DEFAULT_ZONE } = profile;
  if (!position) return undefined;
  const { reach, upAxis } = rules.movementIn(zone);
  const { whereabouts } = actor;
  const details = {
    inventoryId: id,
    actor: actor.id,
    zone,
    actorZone: whereabouts?.zone ?? null,
    limit: reach,
  };
  if (whereabouts?.zone !== zone) {
    const where = whereabouts ? `is in zone "${whereabouts.zone}"` : 'has no position';
    return new Rejection(
      'out_of_reach',
      `"${id}" is in zone "${zone}", and "${actor.id}" ${where}.`,
      details,
    );
  }
  const distance = floorDistance(whereabouts.position, position, upAxis);
  if (reach === null || !exceeds(distance, reach)) return undefined;
  const detail = `"${id}" is ${distance.value} from "${actor.id}", who reaches ${reach}.`;
  return new Rejection('out_of_reach', detail, { ...details, measured: distance.value });
}
