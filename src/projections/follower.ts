import type { LogReader, Position } from '../log/event-log';
import { pause } from '../pause';
import { messageOf } from '../problem';
import { Batch, type Commits } from './batch';

/** A row costs far less in a large batch, so commits gather unless someone is waiting or it lags. */
const GATHER_MS = 1000;
const RETRY_MS = 2000;

/** How long a query waits for a projection. */
export const PATIENCE_MS = 5000;

export interface Projection {
  readonly checkpoint: Position | null;
  /** Stores the batch together with its checkpoint. */
  project(commits: Commits): Promise<void>;
}

export interface Progress {
  /** Whether it has all that was committed before the question. */
  readonly isCurrent: boolean;
  /** Whether it has ever reached the end of the log. */
  readonly isBuilt: boolean;
  /** Projected since it was opened. */
  readonly commits: number;
  /** Of the last command projected since then. */
  readonly time?: string;
  /** Why it is held up, if it is. */
  readonly failure?: string;
}

/** Keeps a projection in step with the log. */
export class Follower {
  private commits = 0;
  private isBuilt = false;
  private time: string | undefined;
  private failure: string | undefined;
  private isStopped = false;
  /** Called when a pass that begins from now on reaches the end of the log. */
  private waiting = new Set<() => void>();
  private pass = { ending: new AbortController(), isLive: false };
  private readonly running: Promise<void>;

  constructor(
    private readonly log: LogReader,
    private readonly projection: Projection,
    private readonly onError: (error: unknown) => void,
  ) {
    this.running = this.run();
  }

  /** Only a new pass can tell that nothing is missing, whichever instance wrote it. */
  async catchUp(patienceMs: number): Promise<Progress> {
    const { waiting, pass } = this;
    const isCurrent = await new Promise<boolean>((resolve) => {
      const timer = setTimeout(() => settle(false), patienceMs);
      const onCurrent = (): void => settle(true);
      function settle(result: boolean): void {
        clearTimeout(timer);
        waiting.delete(onCurrent);
        resolve(result);
      }
      waiting.add(onCurrent);
      if (pass.isLive) pass.ending.abort();
    });
    return {
      isCurrent,
      isBuilt: this.isBuilt,
      commits: this.commits,
      time: this.time,
      failure: this.failure,
    };
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    this.pass.ending.abort();
    await this.running;
  }

  private async run(): Promise<void> {
    while (!this.isStopped) {
      const served = this.waiting;
      this.waiting = new Set();
      this.pass = { ending: new AbortController(), isLive: false };
      try {
        await this.follow(served);
      } catch (error) {
        this.failure = messageOf(error);
        this.onError(error);
        this.pass.isLive = false;
        await pause(RETRY_MS, this.pass.ending.signal);
        for (const onCurrent of served) this.waiting.add(onCurrent);
      }
    }
  }

  private async follow(served: ReadonlySet<() => void>): Promise<void> {
    const { pass, projection } = this;
    const pages = this.log.follow(projection.checkpoint, pass.ending.signal);
    for await (const first of pages) {
      const batch = new Batch(first, pages);
      if (first.commits.length > 0) await projection.project(batch);
      this.commits += batch.count;
      this.time = batch.time ?? this.time;
      this.failure = undefined;
      if (!batch.isLive) continue;
      this.isBuilt = pass.isLive = true;
      for (const onCurrent of served) onCurrent();
      if (this.waiting.size > 0) return;
      const ageMs = Math.abs(Date.now() - Date.parse(this.time ?? ''));
      if (!(ageMs > GATHER_MS)) await pause(GATHER_MS, pass.ending.signal);
    }
  }
}
