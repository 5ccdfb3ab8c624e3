import { Controller, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { movementMistakes } from '../domain/catalog/mistakes';
import { malformed } from '../problem';
import { CommandPage, ProvenancePage, ReferencePage, RejectionPage } from './audit-replies';
import { SearchPage, SummaryPage, SuspectPage, WhatIfPage } from './audit-replies';
import { CommandsQuery, ProvenanceQuery, ReferencesQuery, RejectionsQuery } from './audit-shapes';
import { SearchQuery, SummaryQuery, SuspectsQuery, WhatIfRequest } from './audit-shapes';
import { bodyOf, checkPeriod, idOf, queryOf } from './exchange';
import { PageQuery } from './query-shapes';
import { instantOf } from './query-types';
import { Questions } from './questions';
import { Route } from './route';

const DEFAULT_DEPTH = 5;

@Controller('audit')
export class AuditController {
  constructor(private readonly questions: Questions) {}

  @Route('GET', 'rejections', {
    access: 'audit',
    summary: 'List rejections with their evidence',
    query: RejectionsQuery,
    replies: { 200: RejectionPage },
  })
  listRejections(@Res() response: FastifyReply): Promise<void> {
    return this.questions.answer('rejections', response);
  }

  @Route('GET', 'rejections/summary', {
    access: 'audit',
    summary: 'Count rejections against all attempts',
    query: SummaryQuery,
    replies: { 200: SummaryPage },
  })
  summariseRejections(@Res() response: FastifyReply): Promise<void> {
    return this.questions.answer('summary', response);
  }

  @Route('GET', 'commands', {
    access: 'audit',
    summary: 'List accepted inventory commands',
    query: CommandsQuery,
    replies: { 200: CommandPage },
  })
  listCommands(@Res() response: FastifyReply): Promise<void> {
    return this.questions.answer('commands', response);
  }

  @Route('GET', 'commands/references', {
    access: 'audit',
    summary: 'Rank the references that an inventory got more than once',
    query: ReferencesQuery,
    replies: { 200: ReferencePage },
  })
  listRepeatedReferences(@Res() response: FastifyReply): Promise<void> {
    return this.questions.answer('references', response);
  }

  @Route('GET', 'suspects', {
    access: 'audit',
    summary: 'Rank players by movement incidents',
    query: SuspectsQuery,
    replies: { 200: SuspectPage },
  })
  listSuspects(@Res() response: FastifyReply): Promise<void> {
    return this.questions.answer('suspects', response);
  }

  @Route('GET', 'search', {
    access: 'audit',
    summary: 'Find players, inventories, references and stacks by part of their id',
    query: SearchQuery,
    replies: { 200: SearchPage },
  })
  search(@Res() response: FastifyReply): Promise<void> {
    return this.questions.answer('search', response);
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
    await this.questions.answer('whatIf', response, { movement, subjectId, ...period });
  }

  @Route('GET', 'stacks/:stackId', {
    access: 'audit',
    summary: 'Trace where a stack came from and went',
    query: ProvenanceQuery,
    replies: { 200: ProvenancePage },
  })
  async traceStack(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    const { depth = DEFAULT_DEPTH } = queryOf<ProvenanceQuery>(request);
    const stackId = idOf(request, 'stackId');
    await this.questions.answer('provenance', response, { stackId, depth });
  }
}
