import type { FastifyInstance, FastifyReply } from 'fastify';
import { Transform } from 'node:stream';
import { LIMITS } from '../limits';
import { Problem } from '../problem';
import { problemReply } from '../reply';
import { departureOf, send } from './exchange';

/** These are bounded by the limits on connections and commands, and no flood of large ones can crowd them out. */
const SMALL_BYTES = 16 * 1024;
const STALL_MS = LIMITS.silentSeconds * 1000;

/** Bounds the memory of large bodies, each of which is held from its first byte until its answer has gone. */
export function limitLargeBodies(fastify: FastifyInstance): void {
  let held = 0;

  /** Returns a function that takes room for more bytes of this request, if there is any. */
  function accountOf(response: FastifyReply): (bytes: number) => boolean {
    const { raw } = response.request;
    const { signal } = departureOf(response);
    let own = 0;
    signal.addEventListener('abort', () => (held -= own));
    // A peer that stops sending or reading would keep its room. One that waits for its answer may.
    response.raw.setTimeout(STALL_MS, () => {
      if (!raw.complete || raw.socket.writableLength > 0) raw.socket.destroy();
    });
    return (bytes) => {
      if (signal.aborted || held + bytes > LIMITS.bodyBytesInProgress) return false;
      held += bytes;
      own += bytes;
      return true;
    };
  }

  fastify.addHook('preParsing', (request, response, body, done) => {
    const { headers, method } = request;
    // These two never have their bodies read, and some of their routes need no key.
    const length = method === 'GET' || method === 'HEAD' ? 0 : Number(headers['content-length']);
    // One above the route's limit gets 413 unread.
    if (length > SMALL_BYTES && length <= request.routeOptions.bodyLimit && !accountOf(response)(length)) {
      send(response, problemReply(noRoom()));
    } else if (length === 0 || headers['transfer-encoding'] === undefined) done(null, body);
    else {
      const counter = counting(accountOf(response));
      done(null, body.on('error', (error) => counter.destroy(error)).pipe(counter));
    }
  });
}

/** For a body of unstated length. */
function counting(take: (bytes: number) => boolean): Transform {
  let seen = 0;
  return new Transform({
    transform(chunk: Buffer, _encoding, pass) {
      seen += chunk.length;
      pass(seen <= SMALL_BYTES || take(chunk.length) ? null : noRoom(), chunk);
    },
  }).on('error', () => undefined);
}

function noRoom(): Problem {
  return new Problem('unavailable', 'Too many large requests are in progress. Send this one again.');
}
