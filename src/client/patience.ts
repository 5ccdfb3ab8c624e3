export interface Patience {
  /** For a call with all its retries. By default 30 s. Infinity is none. */
  readonly deadlineMs: number;
  /** After this long without an answer, a command is sent again. By default 5 s. */
  readonly resendAfterMs: number;
  /** By default, as many as the deadline allows. */
  readonly maxAttempts: number;
}

export const DEFAULT_PATIENCE: Patience = { deadlineMs: 30_000, resendAfterMs: 5000, maxAttempts: Infinity };

/** What is undefined counts as not given. */
export function patienceOf(given: Partial<Patience>, usual: Patience): Patience {
  return {
    deadlineMs: given.deadlineMs ?? usual.deadlineMs,
    resendAfterMs: given.resendAfterMs ?? usual.resendAfterMs,
    maxAttempts: given.maxAttempts ?? usual.maxAttempts,
  };
}

const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 2000;
/** A timer that is set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Doubles with each failed attempt, and is partly random, so that many clients do not return at once. */
export function backOffMs(attempts: number): number {
  const ceiling = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** attempts);
  return ceiling * (0.5 + Math.random() / 2);
}

/** Ends early when aborted. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  const limit = new TimeLimit(ms, signal);
  return new Promise<void>((resolve) => {
    if (limit.signal.aborted) resolve();
    limit.signal.addEventListener('abort', () => resolve());
  }).finally(() => limit.release());
}

/** A signal that aborts after a time, or with another. `AbortSignal.any` loses timeouts to the collector on Node 20. */
export class TimeLimit {
  private readonly controller = new AbortController();
  readonly signal: AbortSignal = this.controller.signal;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    ms: number,
    private readonly outer?: AbortSignal,
  ) {
    this.reset(ms);
    if (outer?.aborted) this.abort();
    outer?.addEventListener('abort', this.abort);
  }

  reset(ms: number): void {
    clearTimeout(this.timer);
    if (ms <= LONGEST_TIMER_MS)
      this.timer = setTimeout(() => this.controller.abort(new Error('it took too long')), ms);
  }

  release(): void {
    clearTimeout(this.timer);
    this.outer?.removeEventListener('abort', this.abort);
  }

  readonly abort = (): void => this.controller.abort(this.outer?.reason);
}
