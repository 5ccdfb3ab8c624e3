import { Controller, Req, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiConsumes, ApiHeader } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { PublishCatalog } from '../commands/catalog/publish-catalog';
import type { Catalog } from '../domain/catalog/catalog';
import { LIMITS } from '../limits';
import { malformed } from '../problem';
import { GetCatalog } from '../queries/catalog';
import { CatalogShape } from '../validation/catalog-shapes';
import { readCatalog } from '../validation/read-catalog';
import { readCatalogApart } from '../validation/read-catalog-apart';
import { bytesOf, queryOf, send, senderOf } from './exchange';
import { CatalogQuery, PublishQuery } from './query-shapes';
import { CatalogPublication, CatalogVersion } from './reply-shapes';
import { Route } from './route';

const QUICKLY_READ_BYTES = 32 * 1024;

@Controller('catalog')
export class CatalogController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Route('GET', '', {
    access: 'read',
    summary: 'Read the catalog',
    query: CatalogQuery,
    replies: { 200: CatalogVersion },
  })
  async getCatalog(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    const { version } = queryOf<CatalogQuery>(request);
    send(response, await this.queries.execute(new GetCatalog(version)));
  }

  @Route('PUT', '', {
    access: 'ops',
    summary: 'Publish the next catalog version',
    query: PublishQuery,
    body: CatalogShape,
    bodyLimit: LIMITS.catalogBytes,
    replies: { 200: CatalogPublication },
  })
  @ApiConsumes('application/json', 'application/yaml')
  @ApiHeader({ name: 'If-Match', required: false, description: 'The version that this one was made from.' })
  async publishCatalog(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    const { retire, dryRun } = queryOf<PublishQuery>(request);
    const command = new PublishCatalog(await catalogOf(request), {
      callerName: request.caller.name,
      traceparent: senderOf(request).traceparent,
      retire,
      dryRun,
      ifVersion: versionsIn(request.headers['if-match']),
    });
    send(response, await this.commands.execute(command));
  }
}

async function catalogOf(request: FastifyRequest): Promise<Catalog> {
  const isJson = request.headers['content-type']?.includes('json') ?? false;
  const bytes = bytesOf(request);
  // Even a short YAML text can stand for a large catalog.
  const reading =
    isJson && bytes.length <= QUICKLY_READ_BYTES
      ? readCatalog(bytes, isJson)
      : await readCatalogApart(bytes, isJson);
  if ('mistakes' in reading) throw malformed(reading.mistakes);
  return reading.catalog;
}

function versionsIn(ifMatch: string | undefined): number[] | undefined {
  if (ifMatch === undefined || ifMatch === '*') return undefined;
  return ifMatch.split(',').map((tag) => {
    const version = /^\s*(?:W\/)?"?(\d+)"?\s*$/.exec(tag)?.[1];
    if (version !== undefined) return Number(version);
    throw malformed([{ path: ['If-Match'], message: 'must be a catalog version, such as "3"' }]);
  });
}
