import type { Verdict } from '../rejection';
import type { Move, PlayerEvent, Teleport } from './events';
import { DEFAULT_ZONE, type Vector } from './geometry';

/** A move or teleport as it was asked for and judged, whichever event recorded it. */
export interface Attempt {
  readonly op: 'move' | 'teleport';
  readonly accepted: boolean;
  /** Why it was refused, or would have been. */
  readonly verdict: Verdict | undefined;
  readonly request: Move & Teleport;
  readonly at: string;
  readonly from: Vector | null;
  /** Whose rules judged it. */
  readonly zone: string;
  /** These are as it left the player. */
  readonly sequence: number;
  readonly epoch: number;
  readonly budget: number | null;
  /** Null after a rejection, which does not record it. */
  readonly notBefore: string | null;
}

export function attemptIn(event: PlayerEvent): Attempt {
  if (event.type === 'MoveRejected') {
    const { op, at, stays, budget } = event.data;
    const request: Attempt['request'] = event.data.request;
    const { position: from = null, sequence = 0, epoch = 0 } = stays ?? {};
    const zone = request.zone ?? stays?.zone ?? DEFAULT_ZONE;
    return {
      op,
      accepted: false,
      verdict: event.data,
      request,
      at,
      from,
      zone,
      sequence,
      epoch,
      budget,
      notBefore: null,
    };
  }
  const { violation: verdict, to: target, at, from, zone, sequence, epoch } = event.data;
  const own =
    event.type === 'PlayerMoved'
      ? {
          op: 'move' as const,
          request: { target, at, speedMultiplier: event.data.speedMultiplier },
          budget: event.data.budget,
          notBefore: at,
        }
      : {
          op: 'teleport' as const,
          request: { target, at, zone },
          budget: null,
          notBefore: event.data.notBefore,
        };
  return { accepted: true, verdict, at, from, zone, sequence, epoch, ...own };
}
