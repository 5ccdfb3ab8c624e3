import { Controller, Req, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { MovePlayer, MoveRequest, TeleportPlayer, TeleportRequest } from '../commands/movement/move-player';
import { ListPlayerHistory } from '../queries/histories';
import { GetPosition } from '../queries/players';
import { bodyOf, envelopeOf, idOf, listQueryOf, queryOf, send } from './exchange';
import { TimelinePage } from './history-replies';
import { PositionQuery, TimelineQuery } from './query-shapes';
import { PlayerPosition } from './reply-shapes';
import { Route } from './route';

@Controller('game/players')
export class PlayersController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Route('POST', ':id/teleport', {
    access: 'command',
    summary: 'Spawn, respawn or portal a player',
    key: 'optional',
    body: TeleportRequest,
    replies: { 200: PlayerPosition },
  })
  async teleport(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    const command = new TeleportPlayer(envelopeOf(request, 'optional'), bodyOf(request, TeleportRequest));
    send(response, await this.commands.execute(command));
  }

  @Route('POST', ':id/move', {
    access: 'command',
    summary: 'Check and apply one step',
    key: 'optional',
    body: MoveRequest,
    replies: { 200: PlayerPosition },
  })
  async move(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    const command = new MovePlayer(envelopeOf(request, 'optional'), bodyOf(request, MoveRequest));
    send(response, await this.commands.execute(command));
  }

  @Route('GET', ':id/position', {
    access: 'read',
    summary: "Read a player's position, now or as it was",
    query: PositionQuery,
    replies: { 200: PlayerPosition },
  })
  async getPosition(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    send(
      response,
      await this.queries.execute(new GetPosition(idOf(request), queryOf<PositionQuery>(request).at)),
    );
  }

  @Route('GET', ':id/history', {
    access: 'read',
    summary: "List a player's moves, inventory events and acts, in one timeline",
    query: TimelineQuery,
    replies: { 200: TimelinePage },
  })
  async listPlayerHistory(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    send(
      response,
      await this.queries.execute(
        new ListPlayerHistory(idOf(request), ...listQueryOf<TimelineQuery>(request)),
      ),
    );
  }
}
