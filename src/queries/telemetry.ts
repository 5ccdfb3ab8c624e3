import { Query, QueryBus, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { addAbortSignal, Readable } from 'node:stream';
import { LIMITS } from '../limits';
import type { Paging } from '../paging';
import { Problem } from '../problem';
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
    /** Aborts when the caller has gone. */
    readonly signal: AbortSignal,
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

  async execute({ question, filters, paging, signal }: AskTelemetry): Promise<Reply<Answer>> {
    if ('itemId' in filters || 'currency' in filters)
      await this.states.read([], ({ rules }) => checkGoods(rules, filters));
    const [telemetry, id] = [await this.projections.telemetry(), randomUUID()];
    const cancel = (): void => void telemetry.call('cancel', id).catch(() => undefined);
    signal.addEventListener('abort', cancel);
    try {
      return reply(await telemetry.call('ask', id, question, filters, paging));
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }
}

export interface ExportStream extends Pick<Answer, 'asOf' | 'isCurrent' | 'resume'> {
  readonly content: Readable;
}

export class ExportTable extends Query<ExportStream> {
  constructor(
    readonly filters: FiltersOf<'export'>,
    readonly cursor: string | undefined,
    readonly signal: AbortSignal,
  ) {
    super();
  }
}

/** To telemetry an export is a list, each of whose pages is a file. The next is asked for when one has been read. */
@QueryHandler(ExportTable)
export class ExportTableHandler implements IQueryHandler<ExportTable> {
  private open = 0;

  constructor(private readonly queries: QueryBus) {}

  /** Each holds a file on the log's disk until it has been read, so their number is limited. */
  async execute(query: ExportTable): Promise<ExportStream> {
    if (this.open >= LIMITS.exports)
      throw new Problem('unavailable', `${LIMITS.exports} exports are running already. Try again.`);
    this.open += 1;
    const release = (): void => {
      this.open -= 1;
    };
    const stream = await this.begin(query).catch((error: unknown) => {
      release();
      throw error;
    });
    addAbortSignal(query.signal, stream.content)
      .on('error', () => undefined)
      .once('close', release);
    return stream;
  }

  private async begin({ filters, cursor, signal }: ExportTable): Promise<ExportStream> {
    const partAt = async (at: string | undefined): Promise<Answer> =>
      (await this.queries.execute(new AskTelemetry('export', filters, { cursor: at, limit: 1 }, signal)))
        .body;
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
