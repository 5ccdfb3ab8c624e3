import type { FastifyInstance } from 'fastify';

/** Few enough that one cohort is being flushed while the next is decided. */
const COHORT_SIZE = 24;

/**
 * Starts the requests that arrived together at the same moment, so that they pass through each step of the code
 * side by side. Taken one by one between system calls, each finds the processor's caches cold, and costs twice as much.
 */
export function startInCohorts(fastify: FastifyInstance): void {
  const arrived: (() => void)[] = [];
  function startCohort(): void {
    const cohort = arrived.splice(0, COHORT_SIZE);
    if (arrived.length > 0) setImmediate(startCohort);
    for (const start of cohort) start();
  }
  fastify.addHook('onRequest', (_request, _response, start) => {
    if (arrived.push(start) === 1) setImmediate(startCohort);
  });
}
