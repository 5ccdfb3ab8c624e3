import type { InventoryEvent } from '../../domain/inventory/events';
import { ledgerEntries, type LedgerEntry } from '../../domain/inventory/ledger';
import { canonicalJson } from '../../domain/json';
import { attemptIn } from '../../domain/movement/attempt';
import type { PlayerEvent } from '../../domain/movement/events';
import type { Verdict } from '../../domain/rejection';
import type { CommandRecord } from '../../log/record';
import { CATALOG_STREAM, subjectOf } from '../../log/streams';
import type { CommandRow, Row, Table } from './tables';

/** DuckDB handles 2,048 rows at a time, which must fit in its memory. The inventory's events have the rest. */
const EVIDENCE_CHARACTERS = 8192;

export type AddRow = <Name extends Table>(table: Name, command: CommandRow, row: Row<Name>) => void;

/** Turns one command into its rows. */
export function addRowsOf(record: CommandRecord, position: number, add: AddRow): void {
  const [first] = record.events;
  if (!first) return;
  if ('playerId' in first) addMove(record, position, first, add);
  else if (first.type === 'CatalogPublished') {
    const { version, catalog } = first.data;
    add('catalogs', commandRow(record, position), { version, movement: canonicalJson(catalog.movement) });
  } else if (first.type === 'CommandRejected') {
    const { data, version, operationIndex } = first;
    const about = { kind: 'inventory', op: data.op, operationIndex, enforced: true, version };
    add('rejections', commandRow(record, position), Object.assign(about, evidence(data, data.request)));
  } else addAcceptance(commandRow(record, position), record.events as InventoryEvent[], add);
}

function commandRow(
  record: CommandRecord,
  position: number,
  actor = record.actor,
  zone = record.zone,
): CommandRow {
  const { home, commandId, caller, cause, reference, catalogVersion } = record;
  const subjectId = home === CATALOG_STREAM ? null : subjectOf(home);
  const tags = record.tags && Object.keys(record.tags).length > 0 ? canonicalJson(record.tags) : null;
  const time = Date.parse(record.time);
  return {
    position,
    time,
    subjectId,
    commandId,
    caller,
    actor,
    cause,
    reference,
    tags,
    zone,
    catalogVersion,
  };
}

function addAcceptance(command: CommandRow, events: readonly InventoryEvent[], add: AddRow): void {
  const reverts = events
    .filter(({ type }) => type === 'CommandReverted')
    .map((event) => event.operationIndex);
  add('commands', command, { isRevert: reverts.length > 0 });
  let count = 0;
  const addEntry = (
    table: 'ledger' | 'regroups',
    event: InventoryEvent,
    change: LedgerEntry,
    kind: string,
  ): void => {
    const { type, inventoryId, operationIndex } = event;
    add(table, command, { entry: count++, operationIndex, event: type, kind, inventoryId, ...change });
  };
  for (const event of events) {
    if (event.type === 'CommandReverted')
      add('reverts', command, { revertedIn: event.inventoryId, revertedId: event.data.commandId });
    for (const change of ledgerEntries(event)) {
      addEntry(
        'ledger',
        event,
        change,
        reverts.includes(event.operationIndex) ? 'correction' : kindOf(change),
      );
    }
    if (!('remaining' in event.data) || event.data.toStackId === event.data.stackId) continue;
    const { itemId, stackId: from, toStackId: to, quantity } = event.data;
    addEntry(
      'regroups',
      event,
      { itemId, stackId: from, counterpartyStackId: to, quantity: -quantity },
      'regroup',
    );
    addEntry('regroups', event, { itemId, stackId: to, counterpartyStackId: from, quantity }, 'regroup');
  }
}

function kindOf({ counterparty, quantity }: LedgerEntry): string {
  if (counterparty !== undefined) return 'transfer';
  return quantity > 0 ? 'source' : 'sink';
}

function addMove(record: CommandRecord, position: number, event: PlayerEvent, add: AddRow): void {
  const { op, accepted, verdict, request, at, from, zone, sequence, epoch, budget, notBefore } =
    attemptIn(event);
  const { target, speedMultiplier, epoch: sentEpoch } = request;
  const command = commandRow(record, position, event.playerId, zone);
  const [fromX, fromY, fromZ] = [from?.x, from?.y, from?.z];
  add('moves', command, {
    op,
    accepted,
    reasonCode: verdict?.reasonCode,
    seenAt: Date.parse(at),
    fromX,
    fromY,
    fromZ,
    toX: target.x,
    toY: target.y,
    toZ: target.z,
    speedMultiplier,
    sequence,
    epoch,
    budget,
    notBefore: notBefore === null ? null : Date.parse(notBefore),
    sentEpoch,
  });
  if (!verdict) return;
  const about = {
    kind: 'move',
    op,
    enforced: !accepted,
    stepLength: /^(horizontal_step|speed)_exceeded$/.test(verdict.reasonCode)
      ? Number(verdict.details.measured)
      : null,
    sequence: sequence - Number(accepted),
    fromX,
    fromY,
    fromZ,
  };
  add('rejections', command, Object.assign(about, evidence(verdict, request)));
}

function evidence({ reasonCode, detail, ...verdict }: Verdict, sent: object): Row<'rejections'> {
  const [details, request] = [abridged(verdict.details), abridged(sent)];
  return { reasonCode, detail, details, request, bytes: detail.length + details.length + request.length };
}

function abridged(value: object): string {
  const text = JSON.stringify(value);
  if (text.length <= EVIDENCE_CHARACTERS) return text;
  return JSON.stringify({
    isAbridged: true,
    beginning: text.slice(0, EVIDENCE_CHARACTERS / 4).toWellFormed(),
  });
}
