import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { playerStream } from '../log/streams';
import { notFound, Problem } from '../problem';
import { reply, type Reply } from '../reply';
import { History } from '../state/history';
import { States } from '../state/states';

export class GetPosition extends Query<Reply> {
  constructor(
    readonly playerId: string,
    readonly at?: string,
  ) {
    super();
  }
}

@QueryHandler(GetPosition)
export class GetPositionHandler implements IQueryHandler<GetPosition> {
  constructor(
    private readonly states: States,
    private readonly history: History,
  ) {}

  async execute({ playerId, at }: GetPosition): Promise<Reply> {
    const stream = playerStream(playerId);
    const standing =
      at === undefined
        ? await this.states.read([stream], (scene) => scene.player(playerId).standing)
        : (await this.history.replays.toTime(stream, at)).state.standing;
    if (standing) return reply({ playerId, ...standing.whereabouts });
    throw at === undefined
      ? notFound('player', playerId)
      : new Problem('not_found', `There is no player "${playerId}" at ${at}.`);
  }
}
