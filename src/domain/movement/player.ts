import type { Aggregate } from '../aggregate';
import type { Journal } from '../journal';
import type { PlayerEvent, PlayerMoved, PlayerTeleported, Whereabouts } from './events';

export interface Standing {
  readonly whereabouts: Whereabouts;
  /** The `at` of the last accepted move: the budget refills from it, and earlier moves are stale. */
  readonly notBefore: string | null;
  /** Distance left to spend at `notBefore`; null is a full budget. */
  readonly budget: number | null;
}

export class Player implements Aggregate<PlayerEvent> {
  readonly bytes = 400;

  constructor(
    readonly id: string,
    private current: Standing | null = null,
  ) {}

  /** Null until the first teleport. */
  get standing(): Standing | null {
    return this.current;
  }

  evolve(event: PlayerEvent, journal?: Journal): void {
    if (event.type === 'MoveRejected') return;
    const before = this.current;
    journal?.remember(() => (this.current = before));
    const whereabouts = arrivalOf(event);
    this.current =
      event.type === 'PlayerMoved'
        ? { whereabouts, notBefore: event.data.at, budget: event.data.budget }
        : { whereabouts, notBefore: event.data.notBefore, budget: null };
  }

  toSnapshot(): Standing | null {
    return this.current;
  }
}

export function arrivalOf({ data }: PlayerMoved | PlayerTeleported): Whereabouts {
  return { position: data.to, zone: data.zone, sequence: data.sequence, epoch: data.epoch };
}
