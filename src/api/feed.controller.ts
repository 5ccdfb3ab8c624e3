import { Controller, Req, Res } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { JsonObject } from '../domain/json';
import { Problem } from '../problem';
import { Feed, START, type FeedFilters, type FeedPage } from '../queries/feed/feed';
import { Field, Optional } from '../validation/field';
import { ANY_OBJECT, ID, oneOf, STRING, TIME } from '../validation/types';
import { GAME_EVENT } from './event-shapes';
import { departureOf, queryOf } from './exchange';
import { CURSOR, someOf } from './query-types';
import { Route } from './route';

const HEARTBEAT_MS = 10_000;

class FeedQuery implements FeedFilters {
  @Optional(ID) inventoryId?: string;
  @Optional(ID, 'Their moves, their own inventory, and what they did as an actor.') playerId?: string;
  @Optional(someOf(GAME_EVENT.tags), 'Event types, with commas between.') type?: string[];
  @Optional(CURSOR, `An event's id, or "${START}" for the whole log. By default, now.`) after?: string;
}

export class CloudEvent {
  @Field(oneOf('1.0')) specversion!: string;
  @Field(STRING, 'Opaque. Resume with it.') id!: string;
  @Field(STRING) source!: string;
  @Field(oneOf(...GAME_EVENT.tags)) type!: string;
  @Optional(ID, 'The inventory or player.') subject?: string;
  @Field(TIME) time!: string;
  @Field(oneOf('application/json')) datacontenttype!: string;
  @Optional(STRING) traceparent?: string;
  @Field(ANY_OBJECT, 'A GameEvent, with the labels of its command as in a TimelineEntry.') data!: JsonObject;
}

@Controller('events')
export class FeedController {
  constructor(private readonly feed: Feed) {}

  @Route('GET', '', {
    access: 'read',
    summary: 'Follow committed events, as server-sent CloudEvents',
    query: FeedQuery,
    replies: {},
    stream: { mediaTypes: ['text/event-stream'], of: CloudEvent },
  })
  @ApiHeader({ name: 'Last-Event-ID', required: false, description: 'As `after`, and wins over it.' })
  async followEvents(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    const { after, ...filters } = queryOf<FeedQuery>(request);
    const reader = departureOf(response);
    const pages = this.feed.read(
      filters,
      (request.headers['last-event-id'] as string | undefined) || after,
      reader,
    );
    const first = await pages.next();
    if (first.done) throw new Problem('unavailable', 'The feed has ended.');
    response.hijack();
    // Whatever ends it, the reader's remedy is the same: come back with the last id.
    await relay(first.value, pages, response.raw, reader.signal).catch(() => undefined);
    await pages.return(undefined);
    if (response.raw.writableNeedDrain) response.raw.destroy();
    else response.raw.end();
  }
}

async function relay(
  first: FeedPage,
  pages: AsyncIterable<FeedPage>,
  to: ServerResponse,
  signal: AbortSignal,
): Promise<void> {
  // A message with an id alone moves a reader's place on, and is no event. Some parsers show only the comment.
  let { id } = first;
  const beat = (): void => {
    if (!to.writableNeedDrain) to.write(`: heartbeat ${id}\nid: ${id}\n\n`);
  };
  to.writeHead(200, {
    'content-type': 'text/event-stream',
    'cache-control': 'no-store',
    'x-accel-buffering': 'no',
  });
  beat();
  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  try {
    for await (const page of pages) {
      const text = page.events.map((event) => `id: ${event.id}\ndata: ${JSON.stringify(event)}\n\n`).join('');
      ({ id } = page);
      if (text !== '' && !to.write(text)) await once(to, 'drain', { signal });
    }
  } finally {
    clearInterval(heartbeat);
  }
}
