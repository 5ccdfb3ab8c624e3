import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import type { Keyring } from '../api-keys';
import { LIMITS } from '../limits';
import { Problem } from '../problem';
import { problemReply } from '../reply';
import { hasKnownKey } from './access';
import { send } from './exchange';

/** Few enough that one cohort is being flushed while the next is decided. */
const COHORT_SIZE = 24;
const WAITING_MS = LIMITS.waitingSeconds * 1000;
/** A large body is much work, and nobody can be refused while a cohort is being decided. */
const COHORT_BYTES = 16 * 1024;
/** A line that was too slow is cut to this, so the excess is refused without the wait. Emptying it doubles its room. */
const ROOM_ONCE_LATE = 8;
/** Keys are checked in the cohort, where that is cheaper. Beyond this many, also on arrival. */
const ROOM_FOR_STRANGERS = LIMITS.waitingRequests / 4;
/** Well below what Node can accept, so that a flood of connections cannot stop the serving. */
const ACCEPTS_PER_MS = 2;
const MAX_ACCEPTS = 1000;

const BUSY = problemReply(new Problem('unavailable', 'Too many requests are waiting. Send this one again.'));

interface Arrival {
  readonly at: number;
  readonly response: FastifyReply;
  readonly start: () => void;
}

interface Line {
  readonly arrivals: Arrival[];
  room: number;
}

/**
 * Starts the requests that arrived together at the same moment, so that they pass through each step of the code
 * side by side. Taken one by one between system calls, each finds the processor's caches cold, and costs twice as much.
 * When the processor is what is short, this is where requests pile up, so each id has a line and the lines take turns.
 */
export function startInCohorts(fastify: FastifyInstance, keyring: Keyring): void {
  let lines = new Map<string, Line>();
  /** Of lines that were cut and have emptied, since a flood comes in bursts. */
  const rooms = new LRUCache<string, number>({ max: LIMITS.waitingRequests, ttl: WAITING_MS });
  let waiting = 0;
  const isAccepting = watchAccepts(fastify);
  function startCohort(): void {
    if (isAccepting()) return void setImmediate(startCohort);
    const oldest = waiting > COHORT_SIZE ? performance.now() - WAITING_MS : -Infinity;
    const [cohort, late]: [Arrival[], Arrival[]] = [[], []];
    let bytes = 0;
    for (const [id, line] of lines) {
      lines.delete(id);
      const next = line.arrivals.shift() as Arrival;
      if (next.at < oldest) {
        line.room = ROOM_ONCE_LATE;
        late.push(next, ...line.arrivals.splice(0, line.arrivals.length - line.room));
      } else {
        cohort.push(next);
        bytes += Number(next.response.request.headers['content-length'] ?? 0);
      }
      if (line.arrivals.length > 0) lines.set(id, line);
      else if (line.room < LIMITS.waitingRequests) rooms.set(id, 2 * line.room);
      if (cohort.length === COHORT_SIZE || bytes >= COHORT_BYTES) break;
    }
    if ((waiting -= cohort.length + late.length) > 0) setImmediate(startCohort);
    // For the reason that `TransientMap` gives.
    else lines = new Map();
    late.forEach(shed);
    for (const { start } of cohort) start();
  }
  function hasRoom(request: FastifyRequest, line: Line | undefined): boolean {
    const own = line?.arrivals.length ?? 0;
    if (waiting + own >= LIMITS.waitingRequests || (line && own >= line.room)) return false;
    return waiting < ROOM_FOR_STRANGERS || hasKnownKey(request, keyring);
  }
  fastify.addHook('onRequest', (request, response, start) => {
    const id = (request.params as { id?: string } | undefined)?.id ?? request.routeOptions.url ?? '';
    const [line, arrival] = [lines.get(id), { at: performance.now(), response, start }];
    if (!hasRoom(request, line)) {
      shed(arrival);
      return;
    }
    if (line) line.arrivals.push(arrival);
    else lines.set(id, { arrivals: [arrival], room: rooms.get(id) ?? LIMITS.waitingRequests });
    if ((waiting += 1) === 1) setImmediate(startCohort);
  });
}

/**
 * Node accepts one connection in each turn of its event loop. Were each turn also to serve a request, the excess would
 * wait unseen in the kernel. So accepting may hold a cohort back, for more turns the longer the one before it took.
 */
function watchAccepts({ server }: FastifyInstance): () => boolean {
  let hasAccepted = false;
  let startedAt = 0;
  let turns = 0;
  server.on('connection', () => (hasAccepted = true));
  return () => {
    const now = performance.now();
    const isAccepting =
      hasAccepted && (turns += 1) < Math.min(MAX_ACCEPTS, (now - startedAt) * ACCEPTS_PER_MS);
    hasAccepted = false;
    if (!isAccepting) [startedAt, turns] = [now, 0];
    return isAccepting;
  };
}

/** Health checks go on, so that a busy service is not taken for a dead one. */
function shed({ response, start }: Arrival): void {
  if (response.request.url.startsWith('/health/')) start();
  else send(response, BUSY);
}
