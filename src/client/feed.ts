import { createParser } from 'eventsource-parser';
import type { Connection } from './connection';
import { StowageError } from './error';
import { backOffMs, pause, TimeLimit } from './patience';
import type { FeedEvent, ParametersOf } from './types';

/** Three of the service's heartbeats. */
const SILENCE_MS = 30_000;
const HEARTBEAT = 'heartbeat ';

/** Committed events in order. After any cut it resumes by itself, with no gap or repeat. */
export class Feed implements AsyncIterable<FeedEvent> {
  private readonly closing = new AbortController();
  private line:
    { readonly chunks: ReadableStreamDefaultReader<string>; readonly limit: TimeLimit } | undefined;
  private parsed: (FeedEvent | string)[] = [];
  private readonly parser = createParser({
    onEvent: ({ data }) => this.parsed.push(JSON.parse(data) as FeedEvent),
    onComment: (text) => text.startsWith(HEARTBEAT) && this.parsed.push(text.slice(HEARTBEAT.length)),
  });

  private constructor(
    private readonly connection: Connection,
    private readonly filters: ParametersOf<'followEvents'>,
    /** To go on from here in another process, keep this and pass it as `after`. */
    public lastEventId: string | undefined,
  ) {}

  /** Resolves once its place is fixed, so that nothing committed later is missed. */
  static async open(connection: Connection, filters: ParametersOf<'followEvents'>): Promise<Feed> {
    const feed = new Feed(connection, filters, filters.after);
    const end = performance.now() + connection.patience.deadlineMs;
    while (feed.parsed.length === 0) {
      if (performance.now() >= end) throw new StowageError('No answer from Stowage: the feed did not begin.');
      await feed.receive(end);
    }
    feed.lastEventId = feed.parsed.shift() as string;
    return feed;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<FeedEvent> {
    const { signal } = this.closing;
    try {
      while (!signal.aborted) {
        const next = this.parsed.shift();
        this.lastEventId = typeof next === 'string' ? next : (next?.id ?? this.lastEventId);
        if (typeof next === 'object') yield next;
        else if (next === undefined) await this.receive(Infinity);
      }
    } finally {
      this.close();
    }
  }

  close(): void {
    this.closing.abort();
  }

  private async receive(end: number): Promise<void> {
    try {
      const { chunks, limit } = (this.line ??= await this.connect(end - performance.now()));
      // Only time spent waiting for the service counts, not the reader's own.
      limit.reset(Math.min(SILENCE_MS, end - performance.now()));
      const chunk = await chunks.read().catch(() => undefined);
      limit.reset(Infinity);
      if (chunk && !chunk.done) {
        this.parser.feed(chunk.value);
        return;
      }
      limit.release();
      this.line = undefined;
      this.parser.reset();
      await pause(backOffMs(0), this.closing.signal);
    } catch (error) {
      if (!this.closing.signal.aborted) throw error;
    }
  }

  private async connect(deadlineMs: number): Promise<NonNullable<typeof this.line>> {
    const limit = new TimeLimit(Infinity, this.closing.signal);
    const { maxAttempts } = Number.isFinite(deadlineMs)
      ? this.connection.patience
      : { maxAttempts: Infinity };
    const options = { signal: limit.signal, deadlineMs, maxAttempts, resendAfterMs: SILENCE_MS };
    const call = {
      operation: 'followEvents' as const,
      parameters: { ...this.filters, after: this.lastEventId },
      options,
    };
    const { body } = await this.connection.open(
      call,
      (headers) => headers.get('content-type') === 'text/event-stream',
    );
    if (!body) throw new StowageError('The feed has no body.');
    return { chunks: body.pipeThrough(new TextDecoderStream()).getReader(), limit };
  }
}
