import { Injectable } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import type { FastifyReply } from 'fastify';
import type { FiltersOf, Question } from '../projections/telemetry/desk';
import { AskTelemetry } from '../queries/telemetry';
import { departureOf, listQueryOf, send } from './exchange';

/** What the routes under /audit and /telemetry have in common. */
@Injectable()
export class Questions {
  constructor(private readonly queries: QueryBus) {}

  /** The filters are those of the query string, unless others are given. */
  async answer<Name extends Question>(
    question: Name,
    response: FastifyReply,
    filters?: FiltersOf<Name>,
  ): Promise<void> {
    const [inQuery, paging] = listQueryOf(response.request);
    const query = new AskTelemetry(question, filters ?? inQuery, paging, departureOf(response).signal);
    send(response, await this.queries.execute(query));
  }
}
