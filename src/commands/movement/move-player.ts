import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { isNumber } from 'class-validator';
import { present } from '../../domain/invariant';
import { decideMove, decideTeleport } from '../../domain/movement/decide';
import type { Move, PlayerEvent, Teleport } from '../../domain/movement/events';
import type { Vector } from '../../domain/movement/geometry';
import { arrivalOf } from '../../domain/movement/player';
import { LIMITS } from '../../limits';
import { inventoryStream, playerStream } from '../../log/streams';
import { notFound, Problem } from '../../problem';
import { rejectionReply, reply, type Reply } from '../../reply';
import { Field, Optional } from '../../validation/field';
import { ID, integer, POINT, TAGS, TIME, valueType } from '../../validation/types';
import type { Transacted } from '../intent';
import { fingerprint, Versioned, type Envelope } from '../request';
import { Transactor } from '../transactor';

const MULTIPLIER = valueType(
  { type: 'number', minimum: 0, exclusiveMinimum: true, maximum: LIMITS.speedMultiplier },
  `a number above 0 and at most ${LIMITS.speedMultiplier}`,
  (value) => isNumber(value) && value > 0 && value <= LIMITS.speedMultiplier,
);

class MovementRequest extends Versioned {
  @Field(POINT) target!: Vector;
  @Optional(TIME, 'When the game saw it. By default, and at the latest, the time of receipt.') at?: string;
  @Optional(TAGS) tags?: Record<string, string>;
}

export class TeleportRequest extends MovementRequest implements Teleport {
  @Optional(ID, 'By default the player stays in their zone; a new player starts in "default".') zone?: string;
}

export class MoveRequest extends MovementRequest implements Move {
  @Optional(integer(0), 'The epoch that the last teleport answered. An older one makes the move stale.')
  epoch?: number;

  @Optional(MULTIPLIER, 'Scales the step caps and the speed for this move.') speedMultiplier?: number;
}

export class TeleportPlayer extends Command<Reply> {
  constructor(
    readonly envelope: Envelope,
    readonly request: TeleportRequest,
  ) {
    super();
  }
}

export class MovePlayer extends Command<Reply> {
  constructor(
    readonly envelope: Envelope,
    readonly request: MoveRequest,
  ) {
    super();
  }
}

@CommandHandler(TeleportPlayer)
export class TeleportPlayerHandler implements ICommandHandler<TeleportPlayer> {
  constructor(private readonly transactor: Transactor) {}

  async execute({ envelope, request }: TeleportPlayer): Promise<Reply> {
    const { subjectId: playerId, caller, traceparent } = envelope;
    const transacted = await this.transactor.transact({
      streams: [playerStream(playerId)],
      provenance: { caller: caller.name, tags: request.tags, traceparent },
      ...fingerprint(envelope, 'teleport', request),
      decide: ({ scene, header }) => ({
        events: [decideTeleport(scene.player(playerId), request, scene.rules, header.time)],
      }),
    });
    return movementReply(transacted);
  }
}

@CommandHandler(MovePlayer)
export class MovePlayerHandler implements ICommandHandler<MovePlayer> {
  constructor(private readonly transactor: Transactor) {}

  async execute({ envelope, request }: MovePlayer): Promise<Reply> {
    const { subjectId: playerId, caller, traceparent } = envelope;
    const transacted = await this.transactor.transact({
      streams: [playerStream(playerId)],
      consults: [inventoryStream(playerId)],
      isShedFirst: true,
      needsTimeToPass: true,
      provenance: { caller: caller.name, tags: request.tags, traceparent },
      ...fingerprint(envelope, 'move', request),
      decide: ({ scene, header, leadMs }) => {
        const player = scene.player(playerId);
        if (!player.standing) throw notFound('player', playerId);
        const move = leadMs > 0 ? seenLater(request, leadMs) : request;
        const event = decideMove(player, move, scene.inventory(playerId), scene.rules, header.time);
        if (leadMs > 0 && restsOnTime(event)) {
          const detail = `The service's clock is behind this player's last move, at ${header.time}, so speed cannot be judged.`;
          throw new Problem('unavailable', detail);
        }
        return { events: [event] };
      },
    });
    return movementReply(transacted);
  }
}

/** The game's clock may have been set back too. If not, this passes the time of receipt, which then counts. */
function seenLater(move: Move, ms: number): Move {
  return move.at === undefined ? move : { ...move, at: new Date(Date.parse(move.at) + ms).toISOString() };
}

/** Some time was lost when the clock was set back, so such a rejection could accuse an honest player. */
function restsOnTime({ type, data }: PlayerEvent): boolean {
  if (type !== 'MoveRejected') return false;
  return (
    data.reasonCode === 'speed_exceeded' ||
    (data.reasonCode === 'stale_move' && data.details.check !== 'epoch')
  );
}

function movementReply({ record, replayed }: Transacted): Reply {
  const event = present(record?.events[0], 'a movement event') as PlayerEvent;
  const { playerId } = event;
  if (event.type === 'MoveRejected') {
    return { replayed, ...rejectionReply(event.data, { playerId, ...event.data.stays }) };
  }
  return { replayed, ...reply({ playerId, ...arrivalOf(event), violation: event.data.violation }) };
}
