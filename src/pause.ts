import { setTimeout } from 'node:timers/promises';

/** Ends early, without failing, when aborted. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return setTimeout(ms, undefined, { signal }).catch(() => undefined);
}
