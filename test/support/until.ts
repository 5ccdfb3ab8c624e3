import { setTimeout } from 'node:timers/promises';

/** Waits for a condition; the test's own time limit ends a wait that never would. */
export async function until(isMet) {
  while (!(await isMet())) await setTimeout(20, undefined, { ref: false });
}
