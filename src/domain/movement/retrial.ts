import type { MovementDefinition, MovementRules } from '../catalog/catalog';
import { Rejection, type ReasonCode, type Verdict } from '../rejection';
import { attemptIn, type Attempt } from './attempt';
import { judgeMove } from './decide';
import { outOfBounds } from './geometry';
import { Player, type Standing } from './player';

export type Pace = Omit<Standing, 'whereabouts'>;

export interface RecordedAttempt extends Omit<Attempt, 'verdict'> {
  readonly playerId: string;
  readonly time: string;
  readonly reasonCode: ReasonCode | null;
}

const RESTED: Pace = { notBefore: null, budget: null };
const OVERWEIGHT = new Rejection('overweight', 'The player carried too much.', {});

/** As if `changes` had been written into the catalog. Zones are matched by id. */
export function amendMovement(
  recorded: MovementDefinition,
  changes: Partial<MovementDefinition>,
): MovementDefinition {
  const zones = new Map(recorded.zones?.map((zone) => [zone.id, zone]));
  for (const zone of changes.zones ?? []) zones.set(zone.id, { ...zones.get(zone.id), ...zone });
  return { ...recorded, ...changes, zones: [...zones.values()] };
}

/** Judges recorded attempts again. Each starts from where the player really was; only the budget is carried on. */
export class Retrial {
  constructor(private readonly paces: Map<string, Pace>) {}

  /** What would have refused it. Each player's attempts must come in order. */
  judge(attempt: RecordedAttempt, limits: MovementRules): Verdict | undefined {
    const { playerId, op, accepted, reasonCode, request, time, from, zone, sequence, epoch } = attempt;
    if (op === 'teleport' || from === null) {
      if (accepted) this.paces.set(playerId, { notBefore: attempt.notBefore, budget: null });
      return outOfBounds(request.target, limits.bounds);
    }
    const { notBefore, budget } = this.paces.get(playerId) ?? RESTED;
    const player = new Player(playerId, {
      whereabouts: { position: from, zone, sequence, epoch },
      notBefore,
      budget,
    });
    const burden = reasonCode === 'overweight' ? OVERWEIGHT : undefined;
    const judged = attemptIn(judgeMove(player, request, burden, limits, time));
    if (judged.accepted) this.paces.set(playerId, judged);
    return judged.verdict;
  }
}
