import { Controller, Req, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { FiltersOf } from '../projections/telemetry/desk';
import { ExportTable } from '../queries/telemetry';
import { EconomyPage, HolderPage } from './audit-replies';
import { EconomyQuery, ExportQuery, HoldersQuery, LedgerExportQuery } from './audit-shapes';
import { departureOf, listQueryOf } from './exchange';
import { Questions } from './questions';
import { Route, type RouteOptions } from './route';

const STALLED_MS = 120_000;
const MEDIA_TYPES = {
  parquet: 'application/vnd.apache.parquet',
  csv: 'text/csv; charset=utf-8',
  ndjson: 'application/x-ndjson',
};

const EXPORT = {
  access: 'audit',
  query: ExportQuery,
  replies: {},
  stream: {
    mediaTypes: Object.values(MEDIA_TYPES),
    headers: {
      'Next-Cursor': 'Send it as `cursor` to get only what comes later.',
      'As-Of': 'The time of the last command in view.',
      'Is-Current': 'False if telemetry lags, so that later commands are left for the next export.',
    },
  },
} satisfies Omit<RouteOptions, 'summary'>;

@Controller('telemetry')
export class TelemetryController {
  constructor(
    private readonly queries: QueryBus,
    private readonly questions: Questions,
  ) {}

  @Route('GET', 'economy', {
    access: 'audit',
    summary: 'Balance the sources and sinks of an item or currency',
    query: EconomyQuery,
    replies: { 200: EconomyPage },
  })
  getEconomy(@Res() response: FastifyReply): Promise<void> {
    return this.questions.answer('economy', response);
  }

  @Route('GET', 'holders', {
    access: 'audit',
    summary: 'Rank the holders of an item or currency',
    query: HoldersQuery,
    replies: { 200: HolderPage },
  })
  listHolders(@Res() response: FastifyReply): Promise<void> {
    return this.questions.answer('holders', response);
  }

  @Route('GET', 'export/ledger', {
    ...EXPORT,
    summary: 'Export every gain and loss',
    query: LedgerExportQuery,
  })
  exportLedger(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    return this.export('ledger', request, response);
  }

  @Route('GET', 'export/rejections', { ...EXPORT, summary: 'Export rejections' })
  exportRejections(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    return this.export('rejections', request, response);
  }

  @Route('GET', 'export/moves', { ...EXPORT, summary: 'Export every move and teleport that was asked for' })
  exportMoves(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    return this.export('moves', request, response);
  }

  private async export(
    table: FiltersOf<'export'>['table'],
    request: FastifyRequest,
    response: FastifyReply,
  ): Promise<void> {
    const [filters, { cursor }] = listQueryOf<LedgerExportQuery>(request);
    const { asOf, isCurrent, resume, content } = await this.queries.execute(
      new ExportTable({ table, ...filters }, cursor, departureOf(response).signal),
    );
    // A reader that has stalled must not keep its place among the exports.
    response.raw.setTimeout(STALLED_MS, () => response.raw.destroy());
    void response
      .headers({
        'content-type': MEDIA_TYPES[filters.format],
        'content-disposition': `attachment; filename="${table}.${filters.format}"`,
        'next-cursor': resume,
        'as-of': asOf,
        'is-current': String(isCurrent),
      })
      .send(content);
  }
}
