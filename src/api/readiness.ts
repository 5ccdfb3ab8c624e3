import type { EventLog } from '../log/event-log';
import { Problem } from '../problem';

export class Readiness {
  phase: 'starting' | 'serving' | 'waiting for its log' | 'stopping' = 'starting';
  /** Set for good once a later release has written to the log. */
  outdatedBecause: string | undefined;

  constructor(private readonly log: EventLog) {}

  /** For a request that comes now. One that only finds the log away may try it. */
  get refusal(): Problem | undefined {
    if (this.outdatedBecause !== undefined) return new Problem('unavailable', this.outdatedBecause);
    return this.phase === 'serving' ? undefined : new Problem('unavailable', `The service is ${this.phase}.`);
  }

  /** Why traffic should go elsewhere, if it should. */
  get obstacle(): string | undefined {
    return this.refusal?.message ?? (this.log.isAvailable ? undefined : 'The log is not available.');
  }
}
