import type { CallOptions, Connection } from './connection';
import { errorOf, outcomeOf, StowageError, type Answer } from './error';
import { withKey } from './keys';
import { backOffMs, patienceOf, pause } from './patience';
import type { Entry, Outcome, ResultOf } from './types';

/** Sends the entries, and then those that got 503, until each has an outcome or patience ends. */
export async function sendBatch(
  connection: Connection,
  entries: readonly Entry[],
  options: CallOptions,
): Promise<(Outcome<unknown> | StowageError)[]> {
  const patience = patienceOf(options, connection.patience);
  const end = performance.now() + patience.deadlineMs;
  const outcomes: (Outcome<unknown> | StowageError)[] = [];
  let left = entries.map((entry, at) => ({ entry: withKey(entry), at }));
  for (let round = 1; left.length > 0; round++) {
    const rest = { deadlineMs: end - performance.now(), maxAttempts: patience.maxAttempts - round + 1 };
    const answers = await sendOnce(
      connection,
      left.map(({ entry }) => entry),
      { ...options, ...patience, ...rest },
      round > 1,
    );
    if (answers instanceof StowageError) {
      // Refused as a whole before anything was stored, which is the caller's mistake and no entry's.
      if (round === 1 && !answers.isOutcomeUnknown) throw answers;
      for (const { entry, at } of left)
        outcomes[at] = new StowageError(answers.message).under(entry.commandId);
      break;
    }
    for (const [index, { entry, at }] of left.entries())
      outcomes[at] = outcomeOf(answers[index] as Answer, entry.commandId);
    left = left.filter((_, index) => answers[index]?.status === 503);
    const wait = backOffMs(round);
    if (left.length === 0 || round >= patience.maxAttempts || performance.now() + wait >= end) break;
    await pause(wait, options.signal);
  }
  return outcomes;
}

async function sendOnce(
  connection: Connection,
  commands: Entry[],
  options: CallOptions,
  isRepeat: boolean,
): Promise<Answer[] | StowageError> {
  try {
    const answer = await connection.send({
      operation: 'runBatch',
      parameters: { body: { commands } },
      options,
    });
    if (answer.status >= 400) return errorOf(answer);
    const { results } = answer.body as ResultOf<'runBatch'>;
    return isRepeat || answer.wasResent ? results.map((each) => ({ wasResent: true, ...each })) : results;
  } catch (error) {
    if (error instanceof StowageError) return error;
    throw error;
  }
}
