import { hash, randomUUID } from 'node:crypto';
import type { ProblemDocument, Schemas, Stowage } from '../../client';
import type { Profile } from '../../domain/inventory/events';
import type { LoadMode } from '../../domain/inventory/operations';
import type { SaveProblem } from '../../domain/inventory/saves/save';
import { canonicalJson } from '../../domain/json';
import { isSamePoint } from '../../domain/movement/geometry';
import { problemIn, sendOrRefuse } from '../options';
import type { ImportEntry } from './import-file';

type Operation = Schemas['Operation'];

export interface EntryOutcome {
  readonly status: 'imported' | 'alreadyImported' | 'refused';
  readonly reasonCode?: string;
  readonly detail?: string;
  /** Why a save was refused, or how it was adjusted. */
  readonly problems?: readonly Pick<SaveProblem, 'path' | 'message'>[];
}

/**
 * Imports each entry with one command, so that none is ever half done. A `once` token, not the key, keeps a
 * second run from granting twice: under the same key, a refusal would be repeated even after its cause was mended.
 */
export class Importer {
  private readonly run = randomUUID();
  /** While lines are found to be done already, each is tried dry first: a stored rejection would hold its save again. */
  private expectsRepeats = true;

  constructor(
    private readonly stowage: Stowage,
    private readonly options: { readonly mode: LoadMode; readonly dryRun?: boolean },
  ) {}

  async import(entry: ImportEntry): Promise<EntryOutcome> {
    if (this.options.dryRun) return this.attempt(entry, true);
    const trial = this.expectsRepeats ? await this.attempt(entry, true) : undefined;
    const outcome = trial && trial.status !== 'imported' ? trial : await this.attempt(entry, false);
    if (outcome.status !== 'refused') this.expectsRepeats = outcome.status === 'alreadyImported';
    return outcome;
  }

  private async attempt(
    { save, mode = this.options.mode, ...spec }: ImportEntry,
    dryRun: boolean,
  ): Promise<EntryOutcome> {
    const { inventoryId } = spec;
    const digest = hash('sha256', canonicalJson([spec, save]), 'hex').slice(0, 32);
    const send = (step: string, ...operations: Operation[]): ReturnType<typeof sendOrRefuse> =>
      sendOrRefuse(
        this.stowage,
        inventoryId,
        { cause: 'import', once: 'stowage:import', operations },
        { dryRun, key: `import-${this.run}-${step}-${digest}` },
      );
    const load: Operation = { op: 'load', save, mode };
    let answer = await send('new', { op: 'create', ...spec }, load);
    if (!answer.ok && answer.body.reasonCode === 'inventory_exists' && isAsDescribed(answer.body, spec)) {
      answer = await send('into', load);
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
      return { status: 'refused', reasonCode, detail: 'It was imported before, from a different line.' };
    }
    // The run that imported it may have died before its report.
    const earlier = await this.stowage
      .call('getCommandOutcome', { id: inventoryId, key: earlierKey })
      .catch(problemIn);
    return {
      status: 'alreadyImported',
      problems: 'adjustments' in earlier ? earlier.adjustments : undefined,
    };
  }
}

function isAsDescribed({ details }: ProblemDocument, spec: Omit<ImportEntry, 'save'>): boolean {
  const { type, owner, position, zone } = details as unknown as Profile;
  return (
    type === spec.type &&
    owner === (spec.owner ?? spec.inventoryId) &&
    isSamePoint(position, spec.position ?? position) &&
    zone === (spec.zone ?? zone)
  );
}
