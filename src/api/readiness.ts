import type { EventLog } from '../log/event-log';

export class Readiness {
  phase: 'starting' | 'serving' | 'waiting for its log' | 'stopping' = 'starting';

  constructor(private readonly log: EventLog) {}

  /** Why traffic should go elsewhere, if it should. */
  get obstacle(): string | undefined {
    if (this.phase !== 'serving') return `The service is ${this.phase}.`;
    return this.log.isAvailable ? undefined : 'The log is not available.';
  }
}
