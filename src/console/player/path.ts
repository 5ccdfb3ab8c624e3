import type { Schemas } from '../../client';
import { violationOf, type Entry } from '../events';
import type { Size } from '../ui/surface';

export type Point = Schemas['Point'];

export interface Leg {
  /** Of its entry in the history. */
  readonly index: number;
  readonly kind: 'walk' | 'teleport' | 'refused' | 'stale';
  readonly zone: string;
  readonly from: Point;
  readonly to: Point;
  /** Where the player stood afterwards. */
  readonly stands: Point;
}

export function legsOf(entries: readonly Entry[]): Leg[] {
  const legs: Leg[] = [];
  entries.forEach((entry, index) => {
    if (entry.type === 'MoveRejected' && entry.data.stays) {
      const { stays, reasonCode, request } = entry.data;
      const kind = reasonCode === 'stale_move' ? 'stale' : 'refused';
      const { zone, position: from } = stays;
      legs.push({ index, kind, zone, from, to: request.target as Point, stands: from });
    } else if (entry.type === 'PlayerMoved') {
      const { zone, from, to } = entry.data;
      legs.push({ index, kind: violationOf(entry) ? 'refused' : 'walk', zone, from, to, stands: to });
    } else if (entry.type === 'PlayerTeleported') {
      const { zone, from, fromZone, to } = entry.data;
      legs.push({
        index,
        kind: 'teleport',
        zone,
        from: from && fromZone === zone ? from : to,
        to,
        stands: to,
      });
    }
  });
  return legs;
}

const PADDING = 28;
const LEAST_SPAN = 20;

/** The floor seen from above, fitted to where the player has stood. A refused target may lie outside it. */
export class Projection {
  /** Pixels a unit. */
  readonly scale: number;
  private readonly centre: readonly [number, number];

  constructor(
    legs: readonly Leg[],
    private readonly depth: 'y' | 'z',
    readonly size: Size,
  ) {
    const [[left, right], [near, far]] = [extentOf(legs, 'x'), extentOf(legs, depth)];
    this.centre = [(left + right) / 2, (near + far) / 2];
    this.scale = Math.min(
      Math.max(1, size.width - 2 * PADDING) / Math.max(LEAST_SPAN, right - left),
      Math.max(1, size.height - 2 * PADDING) / Math.max(LEAST_SPAN, far - near),
    );
  }

  pixelOf(point: Point): [x: number, y: number] {
    return [
      this.size.width / 2 + (point.x - this.centre[0]) * this.scale,
      this.size.height / 2 - (point[this.depth] - this.centre[1]) * this.scale,
    ];
  }

  /** A round number of units, for the lines of the grid. */
  get gridStep(): number {
    const least = 40 / this.scale;
    const power = 10 ** Math.floor(Math.log10(least));
    return power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
  }
}

function extentOf(legs: readonly Leg[], axis: keyof Point): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  for (const { from, stands } of legs) {
    least = Math.min(least, from[axis], stands[axis]);
    most = Math.max(most, from[axis], stands[axis]);
  }
  return [least, most];
}
