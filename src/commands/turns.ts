import type { StreamId } from '../log/streams';
import { TransientMap } from '../transient-map';

const MAX_JOBS_PER_TURN = 256;

interface Turn<Job> {
  readonly jobs: Job[];
  /** Whether more jobs may join: it is on a single stream and has not begun. */
  isOpen: boolean;
  done: Promise<void>;
}

/**
 * First come, first served on each stream. A turn joins the queues of all its streams at once, so two can
 * never wait for each other. Jobs that wait together on one and the same stream share a turn.
 */
export class Turns<Job> {
  private readonly last = new TransientMap<StreamId, Turn<Job>>();

  /** `run` must not reject. */
  constructor(private readonly run: (jobs: Job[]) => Promise<void>) {}

  enqueue(streams: readonly [StreamId, ...StreamId[]], job: Job): void {
    const waiting = streams.length === 1 ? this.last.get(streams[0]) : undefined;
    if (waiting?.isOpen && waiting.jobs.length < MAX_JOBS_PER_TURN) {
      waiting.jobs.push(job);
      return;
    }
    const ahead: Promise<void>[] = [];
    const turn: Turn<Job> = { jobs: [job], isOpen: streams.length === 1, done: Promise.resolve() };
    for (const stream of streams) {
      const last = this.last.get(stream);
      if (last) ahead.push(last.done);
      this.last.set(stream, turn);
    }
    turn.done = this.take(turn, streams, ahead);
  }

  async idle(): Promise<void> {
    while (this.last.size > 0) await Promise.all(this.last.values().map(({ done }) => done));
  }

  private async take(turn: Turn<Job>, streams: readonly StreamId[], ahead: Promise<void>[]): Promise<void> {
    if (ahead.length > 0) await Promise.all(ahead);
    turn.isOpen = false;
    await this.run(turn.jobs);
    for (const stream of streams) if (this.last.get(stream) === turn) this.last.delete(stream);
  }
}
