import type { LiveStream } from '../state/live-stream';

/** The clocks of two instances always differ a little. */
export const CLOCK_TOLERANCE_MS = 2000;
/** Of a longer rest only this much counts, so the stream's time comes back to the clock's. */
const LONGEST_REST_MS = 60_000;

const leads = new WeakMap<LiveStream, number>();

/**
 * What to add to a clock that has been set back, so that a stream's time goes on from its last command.
 * It is kept for each stream, or one wrong time in the log would put every later command in the future.
 */
export function leadOf(stream: LiveStream, now: number, behindMs: number): number {
  const known = leads.get(stream);
  if (known === undefined && behindMs <= CLOCK_TOLERANCE_MS) return 0;
  const least = Date.parse(stream.time) - now;
  const lead = Math.min(Math.max(known ?? 0, least), least + LONGEST_REST_MS);
  if (lead > 0) leads.set(stream, lead);
  else leads.delete(stream);
  return Math.max(0, lead);
}
