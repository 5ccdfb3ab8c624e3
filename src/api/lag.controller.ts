import { Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Projections } from '../projections/projections';
import { reply } from '../reply';
import { Field } from '../validation/field';
import { FINITE, nullable } from '../validation/types';
import { send } from './exchange';
import { Answer } from './reply-shapes';
import { Route } from './route';

const LAG = 'In seconds: 0 if it is current, else the age of its last command. Null if it is down.';

export class ProjectionLag extends Answer {
  @Field(nullable(FINITE), LAG) snapshots!: number | null;
  @Field(nullable(FINITE), LAG) telemetry!: number | null;
}

@Controller('health')
export class LagController {
  constructor(private readonly projections: Projections) {}

  @Route('GET', 'lag', {
    access: 'audit',
    isAlwaysOpen: true,
    summary: 'Tell how far each projection is behind the log',
    replies: { 200: ProjectionLag },
  })
  async getLag(@Res() response: FastifyReply): Promise<void> {
    // JSON writes the endless lag of one that is down as null.
    send(response, reply(await this.projections.lags()));
  }
}
