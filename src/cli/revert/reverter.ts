import { randomUUID } from 'node:crypto';
import type { Answer, Connection } from '../../client/connection';
import type { InventoryEvent } from '../../domain/inventory/events';
import { ledgerEntries } from '../../domain/inventory/ledger';
import type { OperationResult } from '../../domain/inventory/rules/outcome';
import { LIMITS } from '../../limits';

export interface Change {
  readonly inventoryId: string;
  readonly itemId?: string;
  readonly currency?: string;
  readonly quantity: number;
}

export interface RevertOutcome {
  readonly inventoryId: string;
  readonly commandId: string;
  readonly status: 'reverted' | 'partlyReverted' | 'alreadyReverted' | 'refused';
  readonly changes: readonly Change[];
  readonly reasonCode?: string;
  readonly detail?: string;
}

interface Accepted {
  readonly events: readonly InventoryEvent[];
  readonly results: readonly OperationResult[];
}

/** Reverts commands of one inventory at a time, in the order given. */
export class Reverter {
  constructor(
    private readonly connection: Connection,
    private readonly manner: { readonly note: string; readonly partial?: boolean },
  ) {}

  /** A command each, so that one refusal stops no other. The service lets none be reverted twice. */
  async *revert(inventoryId: string, keys: readonly string[]): AsyncGenerator<RevertOutcome> {
    for (const key of keys) yield outcomeOf(inventoryId, key, await this.send(inventoryId, [key], false), 0);
  }

  /** As one dry run, so that each sees what the ones before it took. */
  async *preview(inventoryId: string, keys: readonly string[]): AsyncGenerator<RevertOutcome> {
    for (let left = [...keys], size: number = LIMITS.operations; left.length > 0;) {
      const batch = left.slice(0, size);
      const answer = await this.send(inventoryId, batch, true);
      const culprit =
        answer.ok || answer.body.reasonCode === 'command_too_large' ? undefined : answer.body.operationIndex;
      if (!answer.ok && culprit === undefined && batch.length > 1) {
        size = Math.ceil(batch.length / 2);
        continue;
      }
      const settled = answer.ok ? batch : batch.slice(culprit ?? 0).slice(0, 1);
      for (const [at, key] of settled.entries()) yield outcomeOf(inventoryId, key, answer, at);
      left = left.filter((key) => !settled.includes(key));
    }
  }

  private send(inventoryId: string, keys: readonly string[], dryRun: boolean): Promise<Answer<Accepted>> {
    return this.connection.send({
      method: 'POST',
      path: `/game/inventories/${encodeURIComponent(inventoryId)}/commands`,
      query: { dryRun },
      // A new key each run, since a refusal uses one up and the goods may be back by the next.
      headers: { 'idempotency-key': `revert-${randomUUID()}` },
      body: {
        cause: 'revert',
        reference: keys[0],
        operations: keys.map((commandId) => ({ op: 'revert', commandId, ...this.manner })),
      },
    });
  }
}

function outcomeOf(
  inventoryId: string,
  commandId: string,
  answer: Answer<Accepted>,
  at: number,
): RevertOutcome {
  if (!answer.ok) {
    const { reasonCode, detail } = answer.body;
    const status = reasonCode === 'already_reverted' ? 'alreadyReverted' : 'refused';
    return { inventoryId, commandId, status, changes: [], reasonCode, detail };
  }
  const { events, results } = answer.body;
  const changes = events
    .filter(({ operationIndex }) => operationIndex === at)
    .flatMap((event) => ledgerEntries(event).map((entry) => ({ ...entry, inventoryId: event.inventoryId })));
  const isWhole = results[at]?.done === results[at]?.requested;
  return { inventoryId, commandId, status: isWhole ? 'reverted' : 'partlyReverted', changes: added(changes) };
}

/** One line for each inventory and item, however many stacks. */
function added(changes: readonly Change[]): Change[] {
  const sums = new Map<string, Change>();
  for (const { inventoryId, itemId, currency, quantity } of changes) {
    const key = JSON.stringify([inventoryId, itemId, currency]);
    sums.set(key, { inventoryId, itemId, currency, quantity: quantity + (sums.get(key)?.quantity ?? 0) });
  }
  return [...sums.values()].filter(({ quantity }) => quantity !== 0);
}
