import { hash, randomUUID } from 'node:crypto';
import type { Answer, Connection, ProblemBody } from '../../client/connection';
import type { Summary } from '../../domain/inventory/decide';
import type { LoadMode, Operation } from '../../domain/inventory/operations';
import type { SaveProblem } from '../../domain/inventory/saves/save';
import { canonicalJson } from '../../domain/json';
import type { ImportEntry } from './import-file';

export interface EntryOutcome {
  readonly status: 'imported' | 'alreadyImported' | 'refused';
  readonly reasonCode?: string;
  readonly detail?: string;
  /** Why a save was refused, or how it was adjusted. */
  readonly problems?: readonly SaveProblem[];
}

/**
 * Imports each entry with one command, so that none is ever half done. A `once` token, not the key, keeps a
 * second run from granting twice: under the same key, a refusal would be repeated even after its cause was mended.
 */
export class Importer {
  private readonly run = randomUUID();

  constructor(
    private readonly connection: Connection,
    private readonly options: { readonly mode: LoadMode; readonly dryRun?: boolean },
  ) {}

  async import({ save, mode = this.options.mode, ...spec }: ImportEntry): Promise<EntryOutcome> {
    const { inventoryId } = spec;
    const digest = hash('sha256', canonicalJson(save), 'hex').slice(0, 32);
    const load: Operation = { op: 'load', save, mode };
    let answer = await this.send(inventoryId, `new-${digest}`, [{ op: 'create', ...spec }, load]);
    if (!answer.ok && answer.body.reasonCode === 'inventory_exists' && isAsDescribed(answer.body, spec)) {
      answer = await this.send(inventoryId, `into-${digest}`, [load]);
    }
    if (answer.ok) return { status: 'imported', problems: answer.body.adjustments };

    const { reasonCode, detail, details } = answer.body;
    if (reasonCode !== 'already_applied') {
      return {
        status: 'refused',
        reasonCode,
        detail,
        problems: details?.problems as SaveProblem[] | undefined,
      };
    }
    const earlierKey = String(details?.commandId);
    if (!earlierKey.endsWith(digest)) {
      return { status: 'refused', reasonCode, detail: 'It was imported before, from a different save.' };
    }
    // The run that imported it may have died before its report.
    const path = `${commandsOf(inventoryId)}/${encodeURIComponent(earlierKey)}`;
    const earlier = await this.connection.send<Summary>({ method: 'GET', path });
    return { status: 'alreadyImported', problems: earlier.ok ? earlier.body.adjustments : undefined };
  }

  private send(inventoryId: string, keyEnd: string, operations: Operation[]): Promise<Answer<Summary>> {
    return this.connection.send({
      method: 'POST',
      path: commandsOf(inventoryId),
      query: { dryRun: this.options.dryRun },
      headers: { 'idempotency-key': `import-${this.run}-${keyEnd}` },
      body: { cause: 'import', once: 'stowage:import', operations },
    });
  }
}

function commandsOf(inventoryId: string): string {
  return `/game/inventories/${encodeURIComponent(inventoryId)}/commands`;
}

function isAsDescribed({ details }: ProblemBody, spec: Omit<ImportEntry, 'save'>): boolean {
  return details?.type === spec.type && details.owner === (spec.owner ?? spec.inventoryId);
}
