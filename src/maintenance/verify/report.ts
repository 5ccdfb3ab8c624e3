import { LogUnavailable } from '../../log/event-log';
import { messageOf } from '../../problem';

export const PARTS = ['log', 'invariants', 'conservation', 'snapshots', 'telemetry'] as const;
export type Part = (typeof PARTS)[number];

const LISTED_PER_PART = 20;

export interface Fault {
  readonly part: Part;
  readonly message: string;
}

export interface Report {
  commits: number;
  events: number;
  streams: number;
  faultCount: number;
  /** The first few of each part. */
  readonly faults: Fault[];
  /** What could not be checked, and why. */
  readonly skipped: Fault[];
}

export class Findings {
  readonly report: Report = { commits: 0, events: 0, streams: 0, faultCount: 0, faults: [], skipped: [] };

  add(part: Part, message: string): void {
    const { report } = this;
    report.faultCount += 1;
    if (report.faults.filter((fault) => fault.part === part).length < LISTED_PER_PART)
      report.faults.push({ part, message });
  }

  skip(part: Part, message: string): void {
    this.report.skipped.push({ part, message });
  }

  /** Damage can make any step throw. That is a finding too, and the other steps go on. */
  async attempt<Result>(
    part: Part,
    what: string,
    step: () => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      return await step();
    } catch (error) {
      if (error instanceof LogUnavailable) throw error;
      this.add(part, `${what}: ${messageOf(error)}`);
      return undefined;
    }
  }
}
