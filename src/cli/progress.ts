import { SingleBar } from 'cli-progress';

// All are drawn on stderr, and only on a terminal.

function start(format: string, total: number): SingleBar {
  // Without linewrap the library turns the terminal's wrapping off, and Ctrl-C would leave it off.
  const bar = new SingleBar({ format, barsize: 30, clearOnComplete: true, linewrap: true });
  bar.start(total, 0, { note: '' });
  return bar;
}

export function progressBar(label: string, total: number): SingleBar {
  return start(`${label} [{bar}] {percentage}% {note}`, total);
}

/** For work whose size is not known. */
export function progressCounter(label: string, unit = ''): SingleBar {
  return start(`${label} {value} ${unit}`, Number.MAX_SAFE_INTEGER);
}

/** A bar or a counter for each step in turn. */
export class ProgressSteps {
  private shown: { step: string; bar: SingleBar } | undefined;

  update({ step, done, total }: { step: string; done: number; total?: number }): void {
    if (this.shown?.step !== step) {
      this.stop();
      this.shown = { step, bar: total === undefined ? progressCounter(step) : progressBar(step, total) };
    }
    if (total !== undefined) this.shown.bar.setTotal(total);
    this.shown.bar.update(done);
  }

  stop(): void {
    this.shown?.bar.stop();
  }
}
