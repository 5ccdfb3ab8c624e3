import { Counter, Gauge, type Registry } from 'prom-client';
import type { Transactor } from '../commands/transactor';
import type { Projections } from '../projections/projections';
import type { States } from '../state/states';

export interface Watched {
  readonly states: States;
  readonly transactor: Transactor;
  readonly projections: Projections;
  readonly sockets: { readonly count: number };
  readonly feed: { readonly count: number };
  readonly readiness: { readonly obstacle: string | undefined };
}

/** These are read at each scrape, and cost nothing in between. */
export function addGauges(
  registry: Registry,
  { states, transactor, projections, sockets, feed, readiness }: Watched,
): void {
  const registers = [registry];
  const gauges: [name: string, help: string, read: () => number][] = [
    ['ready', '1 while it can take commands.', () => Number(readiness.obstacle === undefined)],
    ['waiting_commands', 'Commands taken in and not yet answered.', () => transactor.waitingCount],
    ['cache_bytes', 'Roughly the memory of the cached streams.', () => states.usage.bytes],
    ['cache_streams', 'Inventories and players in the cache.', () => states.usage.streams],
    ['sockets', 'Open WebSockets.', () => sockets.count],
    ['feeds', 'Open event feeds.', () => feed.count],
  ];
  for (const [name, help, read] of gauges) {
    const gauge: Gauge = new Gauge({
      name: `stowage_${name}`,
      help,
      registers,
      collect: () => gauge.set(read()),
    });
  }

  const lookups: Counter = new Counter({
    name: 'stowage_cache_lookups_total',
    help: 'Streams asked for. A miss loads a snapshot and the events after it.',
    labelNames: ['result'],
    registers,
    collect: () => {
      lookups.reset();
      lookups.inc({ result: 'hit' }, states.usage.hits);
      lookups.inc({ result: 'miss' }, states.usage.misses);
    },
  });

  const lag: Gauge = new Gauge({
    name: 'stowage_projection_lag_seconds',
    help: 'The age of the last command that it has; 0 if it has them all, and +Inf if it is down.',
    labelNames: ['projection'],
    registers,
    collect: async () => {
      for (const [projection, seconds] of Object.entries(await projections.lags()))
        lag.set({ projection }, seconds);
    },
  });
}
