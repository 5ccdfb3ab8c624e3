import { isDeepStrictEqual } from 'node:util';
import { Inventory } from '../../domain/inventory/inventory';
import type { FollowedCommit, Position, Revision, StreamCommit } from '../../log/event-log';
import { actorElsewhere, actorIn, tokensIn } from '../../log/record';
import { isInventoryStream, subjectOf, type InventoryStream, type StreamId } from '../../log/streams';
import type { Fold } from '../../projections/fold';
import { placeOf, Places } from '../../projections/snapshots/places';
import { SnapshotStore } from '../../projections/snapshots/snapshot-store';
import { SNAPSHOT_FORMAT, tokenKey } from '../../projections/snapshots/tables';
import type { TokenFilter } from '../../projections/snapshots/token-filter';
import { formatOf, inReadTransaction, isDamage, openDatabase, pageFaults } from '../../sqlite';
import type { Database, Statement } from '../../sqlite';
import type { Findings } from './report';

const STREAMS_PER_READ = 1000;

/** Rows that no stream can be asked about are checked by their number. */
type Counts = Record<'acts' | 'places', number>;

/** Sees each commit of one stream, once `fold` has it. */
export interface StreamComparison {
  /** How far the stream must be replayed. */
  readonly reached: Revision;
  compare(commit: StreamCommit, previous: Revision, fold: Fold): void;
  finish(): void;
}

/** Compares the snapshot projection with a replay. It may be running meanwhile, so each read is brief. */
export class SnapshotCheck {
  private readonly store: SnapshotStore;
  private readonly places: Places;
  private readonly select: Record<'stream' | 'tokens' | 'snapshots' | 'names', Statement>;
  private readonly found: Counts & { readonly checkpoint: Position | null };
  private readonly due: Counts = { acts: 0, places: 0 };
  /** Whether the replay is still within what the projection had when the check began. */
  isCovering: boolean;

  private constructor(
    private readonly database: Database,
    private readonly findings: Findings,
  ) {
    this.store = new SnapshotStore(database);
    this.places = new Places(database);
    this.select = {
      stream: database.prepare('SELECT id, revision AS reached, mark FROM streams WHERE name = ?'),
      tokens: database.prepare(
        "SELECT substr(key, length(?1) + 1) AS token, after FROM tokens WHERE key > ?1 AND key < ?1 || '~'",
      ),
      snapshots: database.prepare('SELECT revision FROM snapshots WHERE stream = ?'),
      names: database.prepare('SELECT name FROM streams WHERE name > ? ORDER BY name LIMIT ?'),
    };
    const counts = '(SELECT count(*) FROM acts) AS acts, (SELECT count(*) FROM places) AS places';
    this.found = database
      .prepare(`SELECT position AS checkpoint, ${counts} FROM checkpoint`)
      .get() as typeof this.found;
    this.isCovering = this.found.checkpoint !== null;
  }

  static open(file: string, findings: Findings): SnapshotCheck | undefined {
    const database = openDatabase(file, 'PRAGMA query_only = ON');
    const faults = pageFaults(database);
    for (const fault of faults) findings.add('snapshots', fault);
    if (formatOf(database) !== SNAPSHOT_FORMAT)
      findings.skip('snapshots', 'it has another format, and will be rebuilt');
    else if (faults.length === 0) return new SnapshotCheck(database, findings);
    database.close();
    return undefined;
  }

  /** Each commit of the log, in order. */
  count({ position, records }: FollowedCommit): void {
    if (!this.isCovering) return;
    this.isCovering = position !== this.found.checkpoint;
    this.due.acts += new Set(records.filter(actorElsewhere).map(({ actor = '', time }) => time + actor)).size;
    for (const { type, data } of records.flatMap(({ events }) => events)) {
      if (type === 'InventoryCreated' && data.position) this.due.places += 1;
    }
  }

  /** False if there is no point in comparing streams. */
  finishCounting(): boolean {
    const { found, due, findings } = this;
    if (this.isCovering) findings.add('snapshots', 'it has commits that the log lacks');
    else {
      for (const table of ['acts', 'places'] as const) {
        if (found[table] !== due[table])
          findings.add('snapshots', `it has ${found[table]} ${table}, where ${due[table]} are due`);
      }
    }
    return !this.isCovering;
  }

  *streams(): Generator<StreamId> {
    for (let last: string | undefined = ''; last !== undefined;) {
      const names: StreamId[] = (this.select.names.all(last, STREAMS_PER_READ) as { name: StreamId }[]).map(
        ({ name }) => name,
      );
      yield* names;
      last = names.at(-1);
    }
  }

  /** `covered` is the stream's revision at the checkpoint. */
  begin(stream: StreamId, covered: Revision): StreamComparison {
    const { reached, mark, tokens, filter, snapshots, place } = this.read(stream);
    const fault = (message: string): void => this.findings.add('snapshots', `${stream}: ${message}`);
    if (reached < covered) fault(`it is indexed to revision ${reached}, where ${covered} is due`);
    if (mark !== [...snapshots].reduce((a, b) => Math.max(a, b), 0))
      fault(`its keys are indexed to revision ${mark}, which is not its last snapshot`);
    let isEndSeen = reached === 0;
    const compare: StreamComparison['compare'] = ({ revision, records }, previous, fold) => {
      if (revision > reached) return;
      const leadsHere = (after = -1): boolean => after >= previous && after < revision;
      for (const record of records) {
        for (const token of revision <= mark ? tokensIn(stream, record) : []) {
          if (!leadsHere(tokens.get(token))) fault(`the index of keys lacks or misplaces ${token}`);
          if (!filter?.mayHold(token)) fault(`the filter of keys lacks ${token}`);
          tokens.delete(token);
        }
        const actor = actorIn(stream, record);
        if (actor === undefined) continue;
        const act = { time: record.time, stream: stream as InventoryStream };
        const [next] = ifSound(() => this.store.actsAfter(actor, { ...act, after: previous - 1 }, 1)) ?? [];
        if (next?.time !== act.time || next.stream !== stream || !leadsHere(next.after)) {
          fault(`the index of actors lacks what "${actor}" did at ${act.time}`);
        }
      }
      if (
        snapshots.delete(revision) &&
        !isDeepStrictEqual(
          ifSound(() => this.store.latest(stream, revision)),
          fold.toSnapshot(),
        )
      ) {
        fault(`the snapshot at revision ${revision} differs from a replay`);
      }
      if (revision !== reached) return;
      isEndSeen = true;
      if (!isDeepStrictEqual(place, placeDue(fold.state)))
        fault('its entry in the index of places differs from a replay');
    };
    const finish = (): void => {
      if (!isEndSeen) fault(`it is indexed to revision ${reached}, which the log lacks`);
      for (const token of tokens.keys()) fault(`the index of keys has ${token}, which the log lacks`);
      for (const revision of snapshots)
        fault(`there is a snapshot at revision ${revision}, which the log lacks`);
    };
    return { reached, compare, finish };
  }

  close(): void {
    this.store.close();
  }

  private read(stream: StreamId): {
    reached: Revision;
    mark: Revision;
    tokens: Map<string, Revision>;
    filter?: TokenFilter;
    snapshots: Set<Revision>;
    place?: object;
  } {
    const { select } = this;
    return inReadTransaction(this.database, () => {
      const {
        id = 0,
        reached = 0,
        mark = 0,
      } = (select.stream.get(stream) ?? {}) as Partial<Record<string, number>>;
      const tokens = select.tokens.all(tokenKey(id, '')) as { token: string; after: Revision }[];
      return {
        reached,
        mark,
        tokens: new Map(tokens.map(({ token, after }) => [token, after])),
        filter: ifSound(() => this.store.filterOf(stream, mark))?.filter,
        snapshots: new Set(
          (select.snapshots.all(id) as { revision: Revision }[]).map(({ revision }) => revision),
        ),
        place: isInventoryStream(stream) ? ifSound(() => this.places.get(subjectOf(stream))) : undefined,
      };
    });
  }
}

/** A damaged row counts as missing, so that the fault is the projection's and the replay goes on. */
function ifSound<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  }
}

function placeDue(state: Fold['state']): object | undefined {
  if (!(state instanceof Inventory) || !state.profile) return undefined;
  const counts = [
    ...state.holdings.all().map(({ quantity }) => quantity),
    ...state.balances.map(([, balance]) => balance),
  ];
  return placeOf(
    state.profile,
    counts.reduce((sum, count) => sum + BigInt(count), 0n),
  );
}
