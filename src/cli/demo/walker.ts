import type { Schemas } from '../../client';
import type { Chance } from './chance';

type Point = Schemas['Point'];

const MAP_SIZE = 200;
const WALK = 5;
/** Each is within the cap on one step, so only the budget can tell. */
const HACKED_STEPS = [9, 9, 9];

export function somewhere(chance: Chance): Point {
  return { x: chance.between(0, MAP_SIZE), y: 0, z: chance.between(0, MAP_SIZE) };
}

/** A player's feet, as the game's server sees them. */
export class Walker {
  position: Point;
  goal: Point;
  epoch = 0;

  constructor(
    readonly id: string,
    readonly zone: string,
    private readonly manner: 'honest' | 'laggy' | 'hacker',
    private readonly chance: Chance,
  ) {
    this.position = somewhere(chance);
    this.goal = somewhere(chance);
  }

  get hasArrived(): boolean {
    return this.position.x === this.goal.x && this.position.z === this.goal.z;
  }

  /** The moves of one second. `position` changes only with the service's answers. */
  moves(second: number, now: number): Omit<Schemas['MoveEntry'], 'tags'>[] {
    const { id: playerId, epoch, manner, chance } = this;
    if (this.hasArrived) this.goal = somewhere(chance);
    const steps = manner === 'hacker' && second % 60 < 10 ? HACKED_STEPS : [WALK];
    // A bad line delivers late, and now and then a packet from long before.
    const lagSeconds = manner !== 'laggy' ? 0 : chance.happens(0.1) ? chance.between(8, 20) : 4;
    const at = new Date(now - lagSeconds * 1000).toISOString();
    let target = this.position;
    return steps.map((length) => ({
      kind: 'move',
      playerId,
      epoch,
      at,
      target: (target = towards(target, this.goal, length)),
    }));
  }
}

function towards(from: Point, goal: Point, length: number): Point {
  const distance = Math.hypot(goal.x - from.x, goal.z - from.z);
  if (distance <= length) return goal;
  const along = (axis: 'x' | 'z'): number =>
    Number((from[axis] + ((goal[axis] - from[axis]) * length) / distance).toFixed(2));
  return { x: along('x'), y: 0, z: along('z') };
}
