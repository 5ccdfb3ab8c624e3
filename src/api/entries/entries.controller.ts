import { Controller, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Readable } from 'node:stream';
import { checkSchemaVersion, parseRequest } from '../../commands/request';
import { isJsonObject } from '../../domain/json';
import { LIMITS } from '../../limits';
import { Problem } from '../../problem';
import { Optional } from '../../validation/field';
import { JSON_TYPE, jsonOf, queryOf, senderOf } from '../exchange';
import { wholeNumber } from '../query-types';
import { Route } from '../route';
import { batchAnswer } from './batch';
import { BatchRequest, BatchResults, EntryResult } from './entry-shapes';
import { Pipelines } from './pipeline';
import { Sockets } from './sockets';

class SocketQuery {
  @Optional(wholeNumber(0), 'If given, 1.') schemaVersion?: number;
}

@Controller('game')
export class EntriesController {
  constructor(
    private readonly pipelines: Pipelines,
    private readonly sockets: Sockets,
  ) {}

  @Route('POST', 'batch', {
    access: 'command',
    summary: 'Run many entries, each of which succeeds or fails alone',
    body: BatchRequest,
    bodyLimit: LIMITS.batchBytes,
    replies: { 200: BatchResults },
  })
  runBatch(@Req() request: FastifyRequest, @Res() response: FastifyReply): void {
    const body = jsonOf(request);
    if (isJsonObject(body) && Array.isArray(body.commands) && body.commands.length > LIMITS.batchEntries) {
      throw new Problem(
        'too_large',
        `The batch has ${body.commands.length} entries; the limit is ${LIMITS.batchEntries}.`,
      );
    }
    const answer = batchAnswer(
      parseRequest(BatchRequest, body).commands,
      this.pipelines.open(senderOf(request)),
    );
    void response
      .code(200)
      .type(JSON_TYPE)
      .send(Readable.from(answer, { objectMode: false }));
  }

  @Route('GET', 'socket', {
    access: 'read',
    summary: 'Open a WebSocket: each frame is an Entry with a ref, and is answered by an EntryResult',
    query: SocketQuery,
    replies: { 101: EntryResult },
  })
  openSocket(@Req() request: FastifyRequest, @Res() response: FastifyReply): void {
    checkSchemaVersion(queryOf<SocketQuery>(request).schemaVersion);
    this.sockets.accept(request, response, this.pipelines.open(senderOf(request)));
  }
}
