import timers from 'node:timers/promises';

const START = Date.parse('2030-01-01T00:00:00Z');
const { setImmediate: nextTurn } = timers;

/** Time that jumps from one timer to the next. Timers that are due together fire in the order they were set. */
export class Clock {
  elapsed = 0;
  /** Sorted, the soonest last. */
  private readonly timers = [];

  /**
   * Runs `work` with Node's timers and clocks replaced. Every promise that can settle does so before the next timer
   * fires, so the order of everything follows from the delays alone. `check` is called between timers, and may throw.
   */
  async run(work, check) {
    const restore = this.install();
    let isDone = false;
    try {
      const result = work().finally(() => (isDone = true));
      result.catch(() => undefined);
      for (await nextTurn(); !isDone; await nextTurn()) {
        check();
        const timer = this.timers.pop();
        if (!timer) throw new Error('Everything is waiting, and no timer is left');
        this.elapsed = timer.at;
        timer.fire();
      }
      check();
      return await result;
    } finally {
      restore();
    }
  }

  private install() {
    const replacements = [
      [globalThis, 'setTimeout', (fire, ms) => this.set(fire, ms)],
      [globalThis, 'setImmediate', (fire) => this.set(fire, 0)],
      [globalThis, 'clearTimeout', (timer) => this.clear(timer)],
      [timers, 'setTimeout', (ms, value, options) => this.sleep(ms, value, options?.signal)],
      [timers, 'setImmediate', (value) => this.sleep(0, value)],
      [Date, 'now', () => START + Math.floor(this.elapsed)],
      [performance, 'now', () => this.elapsed],
    ];
    const originals = replacements.map(([owner, name]) => owner[name]);
    for (const [owner, name, replacement] of replacements) owner[name] = replacement;
    return () => replacements.forEach(([owner, name], at) => (owner[name] = originals[at]));
  }

  private set(fire, ms) {
    const timer = { at: this.elapsed + ms, fire };
    this.timers.splice(this.timers.findLastIndex(({ at }) => at > timer.at) + 1, 0, timer);
    return timer;
  }

  private clear(timer) {
    const at = this.timers.indexOf(timer);
    if (at >= 0) this.timers.splice(at, 1);
  }

  private sleep(ms, value, signal = undefined) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = () => {
        this.clear(timer);
        reject(signal.reason);
      };
      const timer = this.set(() => {
        signal?.removeEventListener('abort', abort);
        resolve(value);
      }, ms);
      signal?.addEventListener('abort', abort, { once: true });
    });
  }
}
