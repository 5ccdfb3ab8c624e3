import type { MovementRules } from '../catalog/catalog';
import type { Rules } from '../catalog/rules';
import { toDecimal } from '../catalog/weight';
import { present } from '../invariant';
import type { Inventory } from '../inventory/inventory';
import { RuledInventory } from '../inventory/ruled-inventory';
import { Rejection } from '../rejection';
import type { Move, MoveRejected, PlayerEvent, Teleport } from './events';
import { DEFAULT_ZONE, exceeds, floorDistance, outOfBounds, rise, type Length } from './geometry';
import type { Player, Standing } from './player';

/** Rounding gathers in a budget over many steps. */
const BUDGET_TOLERANCE = 1e-9;

export function decideTeleport(player: Player, teleport: Teleport, rules: Rules, time: string): PlayerEvent {
  const before = player.standing?.whereabouts;
  const zone = teleport.zone ?? before?.zone ?? DEFAULT_ZONE;
  const at = seenAt(teleport, time);
  const { bounds, enforce } = rules.movementIn(zone);
  const violation = outOfBounds(teleport.target, bounds);
  if (violation && enforce) return rejected(player, 'teleport', teleport, at, violation);

  // Only the game's own clock can say that a move came before a teleport; the time of receipt cannot.
  const lastMove = player.standing?.notBefore ?? null;
  const notBefore = teleport.at !== undefined && at > (lastMove ?? '') ? at : lastMove;
  const data = {
    from: before?.position ?? null,
    fromZone: before?.zone ?? null,
    to: teleport.target,
    zone,
    sequence: (before?.sequence ?? 0) + 1,
    epoch: (before?.epoch ?? 0) + 1,
    at,
    notBefore,
    violation: violation?.toVerdict(),
  };
  return { type: 'PlayerTeleported', playerId: player.id, data };
}

export function decideMove(
  player: Player,
  move: Move,
  belongings: Inventory,
  rules: Rules,
  time: string,
): PlayerEvent {
  const limits = rules.movementIn(standingOf(player).whereabouts.zone);
  return judgeMove(player, move, overweight(belongings, rules), limits, time);
}

/** `burden` is why the player's load keeps them from moving, if it does. */
export function judgeMove(
  player: Player,
  move: Move,
  burden: Rejection | undefined,
  limits: MovementRules,
  time: string,
): PlayerEvent {
  const standing = standingOf(player);
  const { position, zone, sequence, epoch } = standing.whereabouts;
  const at = seenAt(move, time);
  const stale = staleness(standing, move, at, time, limits);
  if (stale) return rejected(player, 'move', move, at, stale);

  const { target, speedMultiplier = 1 } = move;
  const distance = floorDistance(position, target, limits.upAxis);
  const budget = budgetAt(standing, at, limits);
  const violation =
    burden ??
    longStep(distance, limits, speedMultiplier) ??
    steepStep(rise(position, target, limits.upAxis), limits, speedMultiplier) ??
    outOfBounds(target, limits.bounds) ??
    speeding(distance, budget, limits, speedMultiplier);
  if (violation && limits.enforce) return rejected(player, 'move', move, at, violation, budget);

  const data = {
    from: position,
    to: target,
    zone,
    sequence: sequence + 1,
    epoch,
    at,
    speedMultiplier,
    budget: budget === null ? null : Math.max(0, budget - distance.value / speedMultiplier),
    violation: violation?.toVerdict(),
  };
  return { type: 'PlayerMoved', playerId: player.id, data };
}

function standingOf({ standing }: Player): Standing {
  return present(standing ?? undefined, 'the position of a moving player');
}

function seenAt({ at }: Move | Teleport, time: string): string {
  return at === undefined ? time : new Date(Math.min(Date.parse(at), Date.parse(time))).toISOString();
}

function secondsBetween(earlier: string, later: string): number {
  return later === earlier ? 0 : (Date.parse(later) - Date.parse(earlier)) / 1000;
}

function staleness(
  { whereabouts: { epoch }, notBefore }: Standing,
  move: Move,
  at: string,
  time: string,
  { maxLagSeconds }: MovementRules,
): Rejection | undefined {
  if (move.epoch !== undefined && move.epoch < epoch) {
    const detail = `The move is from epoch ${move.epoch}, but a teleport has begun epoch ${epoch}.`;
    return new Rejection('stale_move', detail, { check: 'epoch', measured: move.epoch, limit: epoch });
  }
  if (notBefore !== null && at < notBefore) {
    const detail = `The move was seen at ${at}, before one accepted for ${notBefore}.`;
    return new Rejection('stale_move', detail, { check: 'order', measured: at, limit: notBefore });
  }
  const lag = secondsBetween(at, time);
  if (maxLagSeconds !== null && lag > maxLagSeconds) {
    const detail = `The move was seen ${lag} s ago; the limit is ${maxLagSeconds} s.`;
    return new Rejection('stale_move', detail, { check: 'lag', measured: lag, limit: maxLagSeconds });
  }
  return undefined;
}

/** Kept in units of unhastened distance, so a multiplier scales the refill and the burst alike. */
function budgetAt({ budget, notBefore }: Standing, at: string, limits: MovementRules): number | null {
  if (limits.maxSpeed === null) return null;
  const full = Math.max(limits.maxSpeed * limits.burstSeconds, limits.maxHorizontalStep ?? 0);
  if (budget === null || notBefore === null) return full;
  return Math.min(full, budget + limits.maxSpeed * secondsBetween(notBefore, at));
}

function overweight(belongings: Inventory, rules: Rules): Rejection | undefined {
  if (!belongings.exists) return undefined;
  const carried = new RuledInventory(belongings, rules);
  if (!carried.isOverweight) return undefined;
  const measured = toDecimal(carried.weight);
  const limit = toDecimal(carried.type.carryWeight ?? 0n);
  const detail = `The player carries ${measured}; the limit is ${limit}.`;
  return new Rejection('overweight', detail, { measured, limit });
}

function longStep(distance: Length, limits: MovementRules, multiplier: number): Rejection | undefined {
  const limit = (limits.maxHorizontalStep ?? Infinity) * multiplier;
  if (!exceeds(distance, limit)) return undefined;
  const detail = `A step of ${distance.value} is longer than the limit of ${limit}.`;
  return new Rejection('horizontal_step_exceeded', detail, { measured: distance.value, limit });
}

function steepStep(
  { value, error }: Length,
  limits: MovementRules,
  multiplier: number,
): Rejection | undefined {
  const direction = value >= 0 ? 'rise' : 'drop';
  const limit = ((value >= 0 ? limits.maxVerticalStep : limits.maxFallStep) ?? Infinity) * multiplier;
  const measured = Math.abs(value);
  if (!exceeds({ value: measured, error }, limit)) return undefined;
  const detail = `A ${direction} of ${measured} is more than the limit of ${limit}.`;
  return new Rejection('vertical_step_exceeded', detail, { direction, measured, limit });
}

function speeding(
  distance: Length,
  budget: number | null,
  { maxSpeed }: MovementRules,
  multiplier: number,
): Rejection | undefined {
  const limit = (budget ?? Infinity) * multiplier;
  // A share of the step, not a constant, so that an empty budget allows no step at all.
  if (!exceeds(distance, limit + distance.value * BUDGET_TOLERANCE)) return undefined;
  const detail = `A step of ${distance.value} is more than the ${limit} left in the distance budget.`;
  return new Rejection('speed_exceeded', detail, { measured: distance.value, limit, maxSpeed });
}

function rejected(
  player: Player,
  op: 'move' | 'teleport',
  request: Move | Teleport,
  at: string,
  rejection: Rejection,
  budget = player.standing?.budget ?? null,
): MoveRejected {
  const stays = player.standing?.whereabouts ?? null;
  const data = Object.assign(rejection.toVerdict(), { op, request, at, stays, budget });
  return { type: 'MoveRejected', playerId: player.id, data };
}
