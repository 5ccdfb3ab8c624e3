import { Controller, Req, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { movementMistakes } from '../domain/catalog/mistakes';
import { malformed } from '../problem';
import { AskTelemetry } from '../queries/telemetry';
import { CommandPage, ProvenancePage, ReferencePage, RejectionPage } from './audit-replies';
import { SummaryPage, SuspectPage, WhatIfPage } from './audit-replies';
import { CommandsQuery, ProvenanceQuery, ReferencesQuery, RejectionsQuery } from './audit-shapes';
import { SummaryQuery, SuspectsQuery, WhatIfRequest } from './audit-shapes';
import { bodyOf, checkPeriod, idOf, listQueryOf, send } from './exchange';
import { PageQuery } from './query-shapes';
import { instantOf } from './query-types';
import { Route } from './route';

const DEFAULT_DEPTH = 5;

@Controller('audit')
export class AuditController {
  constructor(private readonly queries: QueryBus) {}

  @Route('GET', 'rejections', {
    access: 'audit',
    summary: 'List rejections with their evidence',
    query: RejectionsQuery,
    replies: { 200: RejectionPage },
  })
  async listRejections(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    send(
      response,
      await this.queries.execute(new AskTelemetry('rejections', ...listQueryOf<RejectionsQuery>(request))),
    );
  }

  @Route('GET', 'rejections/summary', {
    access: 'audit',
    summary: 'Count rejections against all attempts',
    query: SummaryQuery,
    replies: { 200: SummaryPage },
  })
  async summariseRejections(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    send(
      response,
      await this.queries.execute(new AskTelemetry('summary', ...listQueryOf<SummaryQuery>(request))),
    );
  }

  @Route('GET', 'commands', {
    access: 'audit',
    summary: 'List accepted inventory commands',
    query: CommandsQuery,
    replies: { 200: CommandPage },
  })
  async listCommands(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    send(
      response,
      await this.queries.execute(new AskTelemetry('commands', ...listQueryOf<CommandsQuery>(request))),
    );
  }

  @Route('GET', 'commands/references', {
    access: 'audit',
    summary: 'Rank the references that an inventory got more than once',
    query: ReferencesQuery,
    replies: { 200: ReferencePage },
  })
  async listRepeatedReferences(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    send(
      response,
      await this.queries.execute(new AskTelemetry('references', ...listQueryOf<ReferencesQuery>(request))),
    );
  }

  @Route('GET', 'suspects', {
    access: 'audit',
    summary: 'Rank players by movement incidents',
    query: SuspectsQuery,
    replies: { 200: SuspectPage },
  })
  async listSuspects(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    send(
      response,
      await this.queries.execute(new AskTelemetry('suspects', ...listQueryOf<SuspectsQuery>(request))),
    );
  }

  @Route('POST', 'what-if', {
    access: 'audit',
    summary: 'Judge recorded moves under other rules',
    query: PageQuery,
    body: WhatIfRequest,
    replies: { 200: WhatIfPage },
  })
  async whatIf(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    const { movement, subjectId, ...given } = bodyOf(request, WhatIfRequest);
    const mistakes = [...movementMistakes(movement)];
    if (mistakes.length > 0) throw malformed(mistakes);
    const period = checkPeriod({
      from: given.from && instantOf(given.from),
      to: given.to && instantOf(given.to),
    });
    const [, paging] = listQueryOf<PageQuery>(request);
    send(
      response,
      await this.queries.execute(new AskTelemetry('whatIf', { movement, subjectId, ...period }, paging)),
    );
  }

  @Route('GET', 'stacks/:stackId', {
    access: 'audit',
    summary: 'Trace where a stack came from and went',
    query: ProvenanceQuery,
    replies: { 200: ProvenancePage },
  })
  async traceStack(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    const [{ depth = DEFAULT_DEPTH }, paging] = listQueryOf<ProvenanceQuery>(request);
    const stackId = idOf(request, 'stackId');
    send(response, await this.queries.execute(new AskTelemetry('provenance', { stackId, depth }, paging)));
  }
}
