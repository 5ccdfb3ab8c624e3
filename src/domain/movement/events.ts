import type { Verdict } from '../rejection';
import type { Vector } from './geometry';

export interface Teleport {
  target: Vector;
  zone?: string;
  at?: string;
}

export interface Move {
  target: Vector;
  epoch?: number;
  at?: string;
  speedMultiplier?: number;
}

/** Where a player stands. */
export interface Whereabouts {
  readonly position: Vector;
  readonly zone: string;
  /** Counts accepted moves and teleports. */
  readonly sequence: number;
  /** Counts teleports. */
  readonly epoch: number;
}

/** What an accepted move or teleport leaves behind. */
interface Arrival {
  readonly to: Vector;
  readonly zone: string;
  readonly sequence: number;
  readonly epoch: number;
  readonly at: string;
  /** What would have refused it, had the rules been enforced. */
  readonly violation?: Verdict;
}

interface PlayerEventOf<Type, Data> {
  readonly type: Type;
  readonly playerId: string;
  readonly data: Data;
}

export type PlayerTeleported = PlayerEventOf<
  'PlayerTeleported',
  Arrival & {
    readonly from: Vector | null;
    readonly fromZone: string | null;
    /** Moves seen before this are stale. */
    readonly notBefore: string | null;
  }
>;

export type PlayerMoved = PlayerEventOf<
  'PlayerMoved',
  Arrival & {
    readonly from: Vector;
    readonly speedMultiplier: number;
    /** Distance left to spend; null where speed is not limited. */
    readonly budget: number | null;
  }
>;

export type MoveRejected = PlayerEventOf<
  'MoveRejected',
  Verdict & {
    readonly op: 'move' | 'teleport';
    readonly request: Move | Teleport;
    readonly at: string;
    /** Where the player stays; null when the first teleport is refused. */
    readonly stays: Whereabouts | null;
    readonly budget: number | null;
  }
>;

export type PlayerEvent = PlayerTeleported | PlayerMoved | MoveRejected;
