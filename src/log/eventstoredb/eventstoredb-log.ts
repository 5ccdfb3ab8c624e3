import type {
  Commit,
  EventLog,
  FollowedPage,
  Position,
  Revision,
  StreamCommit,
  StreamPage,
} from '../event-log';
import { AccessRefused, EventsLost } from '../event-log';
import type { StreamId } from '../streams';
import { CommitProtocol } from './commit-protocol';
import { Connection, DEFAULT_TIMING } from './connection';
import { checkSchemaOf, decode, framingOf, headerOf, isMarker, revisionsAfter } from './encoding';
import { follow, positionOf, witnessOf } from './follower';
import { rejoin } from './large-events';
import type { RecordedEvent } from './raw-store';

const READ_PAGE_EVENTS = 256;

/** The log on EventStoreDB, shared by any number of instances. */
export class EventStoreDbLog implements EventLog {
  readonly isShared = true;
  private readonly connection: Connection;
  private readonly protocol: CommitProtocol;

  constructor(connectionString: string, namespace: string, timing = DEFAULT_TIMING, onOutage?: () => void) {
    this.connection = new Connection(connectionString, namespace, timing, onOutage);
    this.protocol = new CommitProtocol(this.connection, timing.holdPatienceMs);
  }

  get isAvailable(): boolean {
    return this.connection.outage === undefined;
  }

  async checkLatest(): Promise<void> {
    const latest = await this.connection
      .findLatest((event) => headerOf(event) !== undefined)
      .catch((error: unknown) => {
        // Commands need no right to read $all, and the projections say that it is missing.
        if (!(error instanceof AccessRefused)) throw error;
      });
    if (latest) checkSchemaOf(latest);
  }

  async append(commit: Commit): Promise<Revision[]> {
    await this.protocol.commit(commit);
    return revisionsAfter(commit);
  }

  async read(stream: StreamId, after: Revision, maxCommits = READ_PAGE_EVENTS): Promise<StreamPage> {
    const commits: StreamCommit[] = [];
    let revision = after;
    // A hold is only ever passed together with what follows it, so ask for at least two events.
    const count = Math.min(maxCommits + 1, READ_PAGE_EVENTS);
    for (;;) {
      const events = await this.connection.read(stream, revision, count);
      const isEnd = events.length < count;
      if (events[0] && events[0].revision !== revision + 1) throw new EventsLost(stream);
      const hold = events.at(-1)?.type === 'Held' ? events.pop() : undefined;
      for (const start of appendsIn(events)) {
        const append = await this.protocol.wholeAppend(start);
        const last = append.at(-1) as RecordedEvent;
        revision = last.revision;
        if (!isMarker(last))
          commits.push({ revision, records: decode(await rejoin(this.connection, append)).records });
        if (commits.length >= maxCommits) return { commits, revision, isEnd: false };
      }
      if (hold && isEnd) await this.protocol.settle(hold);
      else if (isEnd || commits.length > 0) return { commits, revision, isEnd };
    }
  }

  follow(after: Position | null, signal: AbortSignal, pageSize?: number): AsyncGenerator<FollowedPage, void> {
    return follow(this.connection, after, signal, pageSize);
  }

  async contains(position: Position): Promise<boolean> {
    const witness = witnessOf(position);
    const [event] = witness ? await this.connection.read(witness.stream, witness.revision - 1, 1) : [];
    // A projection that a later release has made may be past everything that would give that away.
    if (event) checkSchemaOf(event);
    return event !== undefined && positionOf(event) === position;
  }

  countCommits(): undefined {
    return undefined;
  }

  close(): Promise<void> {
    this.connection.close();
    return Promise.resolve();
  }
}

/** Groups events by append. The last group may be cut short by the end of the page. */
function appendsIn(events: RecordedEvent[]): RecordedEvent[][] {
  const appends: RecordedEvent[][] = [];
  let isStart = true;
  for (const event of events) {
    if (isStart) appends.push([]);
    appends.at(-1)?.push(event);
    isStart = framingOf(event).left === 0;
  }
  return appends;
}
