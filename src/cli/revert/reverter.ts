import type { Stowage } from '../../client';
import { present } from '../../domain/invariant';
import type { InventoryEvent } from '../../domain/inventory/events';
import { ledgerEntries } from '../../domain/inventory/ledger';
import { LIMITS } from '../../limits';
import { sendOrRefuse } from '../options';

export interface Change {
  readonly inventoryId: string;
  readonly itemId?: string;
  readonly currency?: string;
  readonly quantity: number;
}

/** A command to revert. */
export interface Target {
  readonly inventoryId: string;
  readonly commandId: string;
  /** The other inventories that it changed, as far as they are known. */
  readonly others?: readonly string[];
}

export interface RevertOutcome extends Target {
  readonly status: 'reverted' | 'partlyReverted' | 'alreadyReverted' | 'refused';
  readonly changes: readonly Change[];
  readonly reasonCode?: string;
  readonly detail?: string;
}

type Answer = Awaited<ReturnType<typeof sendOrRefuse>>;

/** Reverts commands in the order given. */
export class Reverter {
  /** Whether a preview has had to try reverts apart that bear on each other. */
  isEstimate = false;

  constructor(
    private readonly stowage: Stowage,
    private readonly manner: { readonly note: string; readonly partial?: boolean },
  ) {}

  /** A command each, so that one refusal stops no other. The service lets none be reverted twice. */
  async *revert(targets: readonly Target[]): AsyncGenerator<RevertOutcome> {
    for (const target of targets) yield outcomeOf(target, await this.send([target], false), 0);
  }

  /** In as few dry runs as can be, so that each revert sees what the ones before it did. */
  async *preview(targets: readonly Target[]): AsyncGenerator<RevertOutcome> {
    for (const group of groupsOf(targets)) {
      let size: number = LIMITS.operations;
      for (let start = 0; start < group.length;) {
        const outcomes = await this.tryTogether(group.slice(start, start + size));
        if (!outcomes) size = Math.ceil(Math.min(size, group.length - start) / 2);
        else this.isEstimate ||= outcomes.length < group.length;
        start += outcomes?.length ?? 0;
        yield* outcomes ?? [];
      }
    }
  }

  /** In the order given. Undefined if they are too much for one command. */
  private async tryTogether(targets: readonly Target[]): Promise<RevertOutcome[] | undefined> {
    const outcomes = new Map<Target, RevertOutcome>();
    for (let left = targets; left.length > 0; left = left.filter((target) => !outcomes.has(target))) {
      const answer = await this.send(left, true);
      const culprit =
        answer.ok || answer.body.reasonCode === 'command_too_large' ? undefined : answer.body.operationIndex;
      if (!answer.ok && culprit === undefined && left.length > 1) return undefined;
      const settled = answer.ok ? left : left.slice(culprit ?? 0).slice(0, 1);
      for (const [at, target] of settled.entries()) outcomes.set(target, outcomeOf(target, answer, at));
    }
    return targets.flatMap((target) => outcomes.get(target) ?? []);
  }

  private send(targets: readonly Target[], dryRun: boolean): Promise<Answer> {
    const first = present(targets[0], 'a command to revert');
    const operations = targets.map(({ inventoryId, commandId }) => ({
      op: 'revert' as const,
      inventoryId,
      commandId,
      ...this.manner,
    }));
    // Under a new key each run, since a refusal uses one up and the goods may be back by the next.
    return sendOrRefuse(
      this.stowage,
      first.inventoryId,
      { cause: 'revert', reference: first.commandId, operations },
      { dryRun },
    );
  }
}

/** Commands that share an inventory stay together and in order, since goods may go back through several. */
function groupsOf(targets: readonly Target[]): Target[][] {
  const groupOf = new Map<string, Set<string>>();
  for (const { inventoryId, others = [] } of targets) {
    const ids = [inventoryId, ...others];
    const [largest = new Set(), ...rest] = ids
      .map((id) => groupOf.get(id) ?? new Set([id]))
      .sort((a, b) => b.size - a.size);
    for (const id of [...ids, ...rest.flatMap((group) => (group === largest ? [] : [...group]))])
      groupOf.set(id, largest.add(id));
  }
  const members = new Map<unknown, Target[]>();
  for (const target of targets) {
    const group = groupOf.get(target.inventoryId);
    if (!members.get(group)?.push(target)) members.set(group, [target]);
  }
  return [...members.values()];
}

function outcomeOf({ inventoryId, commandId }: Target, answer: Answer, at: number): RevertOutcome {
  if (!answer.ok) {
    const { reasonCode, detail } = answer.body;
    const status = reasonCode === 'already_reverted' ? 'alreadyReverted' : 'refused';
    return { inventoryId, commandId, status, changes: [], reasonCode, detail };
  }
  const { events, results } = answer.body;
  const changes = (events as InventoryEvent[])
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
