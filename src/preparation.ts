import { setTimeout } from 'node:timers/promises';
import type { Readiness } from './api/readiness';
import { AccessRefused, LogUnavailable } from './log/event-log';
import { messageOf, SetupError } from './problem';

const RETRY_MS = 250;
const TRIES_PER_WARNING = 40;

/**
 * Brings an instance into step with its log: at the start, and again after each outage, since the server that
 * comes back may have been restored from a backup. Requests get 503 meanwhile.
 */
export class Preparation {
  private outages = 0;
  private running: Promise<void> = Promise.resolve();

  constructor(
    private readonly readiness: Readiness,
    private readonly prepare: () => Promise<void>,
    private readonly warn: (message: string) => void,
  ) {}

  /** Resolves once the instance serves, or is stopped first. */
  start(): Promise<void> {
    return (this.running = this.run());
  }

  noteOutage(): void {
    this.outages += 1;
    if (this.readiness.phase !== 'serving') return;
    this.readiness.phase = 'waiting for its log';
    this.running = this.run();
  }

  async stop(): Promise<void> {
    this.readiness.phase = 'stopping';
    await this.running.catch(() => undefined);
  }

  private async run(): Promise<void> {
    const { phase } = this.readiness;
    const isWanted = (): boolean => this.readiness.phase === phase;
    for (let tries = 0; isWanted(); tries++) {
      const { outages } = this;
      try {
        await this.prepare();
        if (isWanted() && this.outages === outages) this.readiness.phase = 'serving';
      } catch (error) {
        // Only a start may fail. An instance that has served keeps trying.
        if (phase === 'starting' && error instanceof AccessRefused) throw new SetupError(error.message);
        if (phase === 'starting' && !(error instanceof LogUnavailable)) throw error;
        if (tries % TRIES_PER_WARNING === 0) this.warn(`Waiting for the log. ${messageOf(error)}`);
        await setTimeout(RETRY_MS);
      }
    }
  }
}
