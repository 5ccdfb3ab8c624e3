import type { FastifyInstance, FastifyReply } from 'fastify';
import { LIMITS } from '../limits';
import { Problem } from '../problem';
import { problemReply } from '../reply';
import { send } from './exchange';

/** Few enough that one cohort is being flushed while the next is decided. */
const COHORT_SIZE = 24;
/** Well below what Node can accept, so that a flood of connections cannot stop the serving. */
const ACCEPTS_PER_MS = 2;
const MAX_ACCEPTS = 1000;

const BUSY = problemReply(new Problem('unavailable', 'Too many requests are waiting. Send this one again.'));

interface Arrival {
  readonly at: number;
  readonly response: FastifyReply;
  readonly start: () => void;
}

/**
 * Starts the requests that arrived together at the same moment, so that they pass through each step of the code
 * side by side. Taken one by one between system calls, each finds the processor's caches cold, and costs twice as much.
 * When the processor is what is short, this is where requests pile up, so each id has a line and the lines take turns.
 */
export function startInCohorts(fastify: FastifyInstance): void {
  const lines = new Map<string, Arrival[]>();
  let waiting = 0;
  const isAccepting = watchAccepts(fastify);
  function startCohort(): void {
    if (isAccepting()) return void setImmediate(startCohort);
    const oldest = waiting > COHORT_SIZE ? performance.now() - LIMITS.waitingSeconds * 1000 : -Infinity;
    const [cohort, late]: [Arrival[], Arrival[]] = [[], []];
    for (const [id, line] of lines) {
      lines.delete(id);
      if (line.length > 1) lines.set(id, line);
      const next = line.shift() as Arrival;
      if (next.at < oldest) late.push(next);
      else if (cohort.push(next) === COHORT_SIZE) break;
    }
    if ((waiting -= cohort.length + late.length) > 0) setImmediate(startCohort);
    late.forEach(shed);
    for (const { start } of cohort) start();
  }
  fastify.addHook('onRequest', (request, response, start) => {
    const id = (request.params as { id?: string } | undefined)?.id ?? request.routeOptions.url ?? '';
    const [line, arrival] = [lines.get(id), { at: performance.now(), response, start }];
    if (waiting + (line?.length ?? 0) >= LIMITS.waitingRequests) shed(arrival);
    else {
      if (line) line.push(arrival);
      else lines.set(id, [arrival]);
      if ((waiting += 1) === 1) setImmediate(startCohort);
    }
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
