import { Query, QueryBus, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { createReadStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { Readable } from 'node:stream';
import type { Paging } from '../paging';
import { Projections } from '../projections/projections';
import type { Answer, FiltersOf, Question } from '../projections/telemetry/desk';
import { reply, type Reply } from '../reply';
import { States } from '../state/states';
import { checkGoods } from './goods';

export class AskTelemetry<Name extends Question = Question> extends Query<Reply<Answer>> {
  constructor(
    readonly question: Name,
    readonly filters: FiltersOf<Name>,
    readonly paging: Paging,
  ) {
    super();
  }
}

@QueryHandler(AskTelemetry)
export class AskTelemetryHandler implements IQueryHandler<AskTelemetry> {
  constructor(
    private readonly states: States,
    private readonly projections: Projections,
  ) {}

  async execute({ question, filters, paging }: AskTelemetry): Promise<Reply<Answer>> {
    if ('itemId' in filters || 'currency' in filters)
      await this.states.read([], ({ rules }) => checkGoods(rules, filters));
    return reply(await (await this.projections.telemetry()).call('ask', question, filters, paging));
  }
}

export interface ExportStream extends Pick<Answer, 'asOf' | 'isCurrent' | 'resume'> {
  readonly content: Readable;
}

export class ExportTable extends Query<ExportStream> {
  constructor(
    readonly filters: FiltersOf<'export'>,
    readonly cursor?: string,
  ) {
    super();
  }
}

/** To telemetry an export is a list, each of whose pages is a file. The next is asked for when one has been read. */
@QueryHandler(ExportTable)
export class ExportTableHandler implements IQueryHandler<ExportTable> {
  constructor(private readonly queries: QueryBus) {}

  async execute({ filters, cursor }: ExportTable): Promise<ExportStream> {
    const partAt = async (at: string | undefined): Promise<Answer> =>
      (await this.queries.execute(new AskTelemetry('export', filters, { cursor: at, limit: 1 }))).body;
    const fileOf = ({ items }: Answer): string => (items[0] as { file: string }).file;
    const first = await partAt(cursor);

    async function* chunks(): AsyncGenerator<Buffer> {
      for (let part = first; ; part = await partAt(part.next)) {
        try {
          yield* createReadStream(fileOf(part));
        } finally {
          await rm(fileOf(part), { force: true });
        }
        if (part.next === null) return;
      }
    }
    // A stream that is closed unread never starts its generator.
    const content = Readable.from(chunks(), { objectMode: false }).on('close', () => {
      rm(fileOf(first), { force: true }).catch(() => undefined);
    });
    return { asOf: first.asOf, isCurrent: first.isCurrent, resume: first.resume, content };
  }
}
