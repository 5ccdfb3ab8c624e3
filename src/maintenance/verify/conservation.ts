import type { DuckDBAppender } from '@duckdb/node-api';
import sql from 'sql-template-tag';
import type { InventoryEvent } from '../../domain/inventory/events';
import type { Inventory } from '../../domain/inventory/inventory';
import { ledgerEntries, type LedgerEntry } from '../../domain/inventory/ledger';
import type { CommandRecord } from '../../log/record';
import type { Connection } from '../../projections/telemetry/database';
import type { Findings } from './report';

type Sums = Map<string, bigint>;

/** What was created, less what was destroyed, must be what is held, and each stack must be in one place. */
export class Conservation {
  private readonly created: Sums = new Map();
  private readonly held: Sums = new Map();

  private constructor(
    private readonly findings: Findings,
    private readonly connection: Connection,
    /** A game's stack ids may not fit in memory. */
    private readonly stacks: DuckDBAppender,
  ) {}

  static async begin(findings: Findings, connection: Connection): Promise<Conservation> {
    await connection.raw.run('CREATE TABLE held_stacks (stackId VARCHAR, inventoryId VARCHAR)');
    return new Conservation(findings, connection, await connection.raw.createAppender('held_stacks'));
  }

  addCommand({ events, home, commandId, time }: CommandRecord): void {
    const transferred: Sums = new Map();
    for (const event of events) {
      if (!('inventoryId' in event)) continue;
      for (const entry of ledgerEntries(event satisfies InventoryEvent)) {
        add(entry.counterparty === undefined ? this.created : transferred, entry);
      }
    }
    for (const [goods, sum] of transferred) {
      if (sum === 0n) continue;
      const command = `the command "${String(commandId)}" to ${home} at ${time}`;
      this.findings.add(
        'conservation',
        `${goods}: what was received and sent differs by ${sum} in ${command}`,
      );
    }
  }

  addHoldings({ id, holdings, balances }: Inventory): void {
    for (const [currency, quantity] of balances) add(this.held, { currency, quantity });
    for (const stack of holdings.all()) {
      add(this.held, stack);
      this.stacks.appendVarchar(stack.id);
      this.stacks.appendVarchar(id);
      this.stacks.endRow();
    }
  }

  async finish(): Promise<void> {
    for (const goods of new Set([...this.created.keys(), ...this.held.keys()])) {
      const [created, held] = [this.created.get(goods) ?? 0n, this.held.get(goods) ?? 0n];
      if (created !== held)
        this.findings.add(
          'conservation',
          `${goods}: ${created} were created and not destroyed, and ${held} are held`,
        );
    }
    this.stacks.closeSync();
    const doubles = await this.connection.all<{ stackId: string; one: string; other: string }>(sql`
      SELECT stackId, min(inventoryId) AS one, max(inventoryId) AS other FROM held_stacks
      GROUP BY stackId HAVING count(*) > 1 LIMIT 1000`);
    for (const { stackId, one, other } of doubles)
      this.findings.add('conservation', `stack ${stackId} is in both "${one}" and "${other}"`);
  }
}

function add(sums: Sums, { itemId, currency, quantity }: LedgerEntry): void {
  const goods = itemId === undefined ? `currency "${String(currency)}"` : `item "${itemId}"`;
  sums.set(goods, (sums.get(goods) ?? 0n) + BigInt(quantity));
}
