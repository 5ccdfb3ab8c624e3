import type { Rules } from '../domain/catalog/rules';
import type { InventoryEvent } from '../domain/inventory/events';
import { jsonBytes } from '../domain/json';
import type { PlayerEvent } from '../domain/movement/events';
import { narrate } from '../domain/narration';
import { labelsOf, type CommandRecord } from '../log/record';
import {
  digest,
  foreignCursor,
  isLogTime,
  PAGE_BYTES,
  readCursor,
  writeCursor,
  type Page,
  type Paging,
} from '../paging';
import type { CatalogHistory } from '../state/catalog-history';

type Event = InventoryEvent | PlayerEvent;

export interface TimelineFilters {
  readonly from?: string;
  readonly to?: string;
  readonly type?: readonly string[];
  readonly itemId?: string;
  readonly currency?: string;
}

/** Records in order of time, and the events of each that belong in the timeline. */
export interface Source {
  recordsSince(time: string): AsyncIterable<CommandRecord>;
  eventsOf(record: CommandRecord): readonly Event[];
}

interface Step {
  readonly source: number;
  /** Tells equal events apart. It counts for one stream and millisecond, so that a later command never shifts it. */
  readonly rank: number;
  readonly record: CommandRecord;
  readonly event: Event;
}

interface Bookmark {
  readonly time: string;
  /** Of the last event told. Any other log has another. */
  readonly witness: string;
}

/** One page of the events of several sources, oldest first. A page starts from snapshots, so none is slower. */
export async function timelinePage(
  scope: object,
  sources: readonly Source[],
  filters: TimelineFilters,
  { cursor, limit }: Paging,
  catalogs: CatalogHistory,
): Promise<Page> {
  const bookmark = readCursor<Bookmark>(
    [scope, filters],
    cursor,
    ({ time, witness }) => isLogTime(time) && typeof witness === 'string',
  );
  const steps = merged(
    sources.map((source, at) => stepsOf(source, at, bookmark?.time ?? filters.from ?? '')),
  );
  const items: object[] = [];
  let bytes = 0;
  let last: Step | undefined;
  let rules: Rules | undefined;
  for await (const step of bookmark ? beyond(bookmark, steps) : steps) {
    const { record, event } = step;
    if (filters.to !== undefined && record.time >= filters.to) break;
    if (!matches(event, filters)) continue;
    if (last && (items.length === limit || bytes >= PAGE_BYTES)) {
      return {
        items,
        next: writeCursor([scope, filters], { time: last.record.time, witness: witnessOf(last) }),
      };
    }
    if (rules?.version !== record.catalogVersion) rules = await catalogs.rules(record.catalogVersion);
    items.push(entryOf(step, rules));
    bytes += jsonBytes(event);
    last = step;
  }
  return { items, next: null };
}

async function* stepsOf(source: Source, at: number, since: string): AsyncGenerator<Step> {
  let [time, home, rank] = ['', '', 0];
  for await (const record of source.recordsSince(since)) {
    if (record.time !== time || record.home !== home) [time, home, rank] = [record.time, record.home, 0];
    for (const event of source.eventsOf(record)) yield { source: at, rank: rank++, record, event };
  }
}

/** Within a millisecond, the earlier source comes first. */
async function* merged(sources: readonly AsyncGenerator<Step>[]): AsyncGenerator<Step> {
  const headOf = async (source: AsyncGenerator<Step> | undefined): Promise<Step | undefined> =>
    (await source?.next())?.value as Step | undefined;
  const heads = await Promise.all(sources.map(headOf));
  for (;;) {
    const first = heads.reduce((a, b) => (!a || (b && b.record.time < a.record.time) ? b : a));
    if (!first) return;
    yield first;
    heads[first.source] = await headOf(sources[first.source]);
  }
}

async function* beyond({ time, witness }: Bookmark, steps: AsyncIterable<Step>): AsyncGenerator<Step> {
  let isFound = false;
  for await (const step of steps) {
    if (isFound) yield step;
    else if (step.record.time > time) break;
    else isFound = witnessOf(step) === witness;
  }
  if (!isFound) throw foreignCursor();
}

function witnessOf({ rank, record, event }: Step): string {
  return digest([record.time, record.home, record.commandId, rank, event]);
}

function matches({ type, data }: Event, { type: types, itemId, currency }: TimelineFilters): boolean {
  if (types && !types.includes(type)) return false;
  // A rejection is about what its evidence names.
  const about: object = 'details' in data ? data.details : data;
  if (currency !== undefined) return 'currency' in about && about.currency === currency;
  if (itemId === undefined) return true;
  const contents = ('contents' in data ? data.contents : undefined) ?? [];
  return [about, ...contents].some((each) => 'itemId' in each && each.itemId === itemId);
}

function entryOf({ record, event }: Step, rules: Rules): object {
  return { at: record.time, text: narrate(event, rules), ...event, ...labelsOf(record) };
}
