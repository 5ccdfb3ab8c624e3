import { Rejection } from '../rejection';

export interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Bounds {
  readonly min: Vector;
  readonly max: Vector;
}

export type UpAxis = 'y' | 'z';

export const DEFAULT_ZONE = 'default';

const AXES = ['x', 'y', 'z'] as const;

/** A length, with the most that floating point can have added to it. */
export interface Length {
  readonly value: number;
  readonly error: number;
}

function length(value: number, ...coordinates: number[]): Length {
  const scale = Math.max(...coordinates.map(Math.abs));
  // Clamped because JSON has no Infinity.
  const finite = Math.max(-Number.MAX_VALUE, Math.min(value, Number.MAX_VALUE));
  return { value: finite, error: 8 * Number.EPSILON * scale };
}

export function floorDistance(from: Vector, to: Vector, upAxis: UpAxis): Length {
  const depth = upAxis === 'y' ? 'z' : 'y';
  const distance = Math.hypot(to.x - from.x, to[depth] - from[depth]);
  return length(distance, from.x, to.x, from[depth], to[depth]);
}

/** Negative for a drop. */
export function rise(from: Vector, to: Vector, upAxis: UpAxis): Length {
  return length(to[upAxis] - from[upAxis], from[upAxis], to[upAxis]);
}

export function exceeds({ value, error }: Length, limit: number): boolean {
  return value > limit + error;
}

export function outOfBounds(point: Vector, bounds: Bounds | null): Rejection | undefined {
  if (!bounds) return undefined;
  for (const axis of AXES) {
    const measured = point[axis];
    const limit = Math.max(bounds.min[axis], Math.min(measured, bounds.max[axis]));
    if (limit !== measured) {
      const detail = `${axis} = ${measured} lies beyond the bound at ${limit}.`;
      return new Rejection('out_of_bounds', detail, { axis, measured, limit, bounds });
    }
  }
  return undefined;
}

export function isSamePoint(a: Vector | undefined, b: Vector | undefined): boolean {
  return AXES.every((axis) => a?.[axis] === b?.[axis]);
}
