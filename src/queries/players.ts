import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { playerStream } from '../log/streams';
import { notFound } from '../problem';
import { reply, type Reply } from '../reply';
import { States } from '../state/states';

export class GetPosition extends Query<Reply> {
  constructor(readonly playerId: string) {
    super();
  }
}

@QueryHandler(GetPosition)
export class GetPositionHandler implements IQueryHandler<GetPosition> {
  constructor(private readonly states: States) {}

  execute({ playerId }: GetPosition): Promise<Reply> {
    return this.states.read([playerStream(playerId)], (scene) => {
      const { standing } = scene.player(playerId);
      if (!standing) throw notFound('player', playerId);
      return reply({ playerId, ...standing.whereabouts });
    });
  }
}
