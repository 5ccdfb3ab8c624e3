import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import type { Revert } from '../operations';
import type { RuledInventory } from '../ruled-inventory';
import type { OperationResult, Outcome } from '../rules/outcome';
import { Accounts, type Shares } from './accounts';
import { Reversal } from './reversal';

/** Rounding can lower two inventories' shares in turn for a long time. */
const ROUNDS_BEFORE_NOTHING = 4;

export function revert(draft: Draft, { id }: RuledInventory, operation: Revert): Outcome {
  const { commandId, note, partial = false } = operation;
  const about = { inventoryId: id, commandId };
  const past = draft.given.pastCommand(id, commandId);
  if (!past || past.events[0]?.type === 'CommandRejected') {
    const detail = `"${id}" has no accepted command with the key "${commandId}".`;
    return new Rejection('unknown_command', detail, { ...about, wasRejected: past !== undefined });
  }
  const { revertedBy } = past;
  if (revertedBy || isRevertedIn(draft, id, commandId)) {
    const when = revertedBy ? `at ${revertedBy.time}` : 'earlier in this command';
    const details = { ...about, revertedBy: revertedBy?.commandId, time: revertedBy?.time };
    return new Rejection('already_reverted', `"${commandId}" was reverted ${when}.`, details);
  }

  const undo = (accounts: Accounts): Rejection | undefined =>
    new Reversal(draft, partial, accounts).undo(past.events);
  const accounts = new Accounts(partial ? fairShares(draft, undo) : new Map());
  const refusal = undo(accounts);
  if (refusal) return refusal;

  const result = accounts.total;
  // A partial revert that finds nothing left must not use up the command's one revert.
  const isVain = result.done === 0 && result.requested > 0;
  if (!isVain) draft.emit(id, 'CommandReverted', { commandId, note, ...result });
  return result;
}

/**
 * Who can give back how much is known only at the end, and decides what they get on the way. That in turn is
 * what others give back, so it is rehearsed until nobody gets more than they give.
 */
function fairShares(draft: Draft, undo: (accounts: Accounts) => unknown): Shares {
  const shares = new Map<string, OperationResult>();
  for (let round = 1; ; round++) {
    const rehearsal = new Accounts(shares);
    draft.rehearse(() => undo(rehearsal));
    const { shortfalls } = rehearsal;
    if (shortfalls.size === 0) return shares;
    for (const [id, share] of shortfalls)
      shares.set(id, round <= ROUNDS_BEFORE_NOTHING ? share : { requested: 1, done: 0 });
  }
}

function isRevertedIn({ events }: Draft, inventoryId: string, commandId: string): boolean {
  return events.some(
    (event) =>
      event.type === 'CommandReverted' &&
      event.inventoryId === inventoryId &&
      event.data.commandId === commandId,
  );
}
