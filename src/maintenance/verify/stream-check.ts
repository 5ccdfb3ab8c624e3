import type { Rules } from '../../domain/catalog/rules';
import { Inventory } from '../../domain/inventory/inventory';
import { eventFault, structuralFaults } from '../../domain/soundness';
import { commitsAfter, type LogReader, type Revision, type StreamCommit } from '../../log/event-log';
import { eventsIn, tokensIn } from '../../log/record';
import type { StreamId } from '../../log/streams';
import { Fold } from '../../projections/fold';
import type { Conservation } from './conservation';
import type { Findings } from './report';
import type { StreamComparison } from './snapshot-check';

/** A stream as the pass over the whole log saw it. */
export interface Reach {
  commits: number;
  revision: Revision;
  /** Its revision at the snapshot projection's checkpoint. */
  covered: Revision;
}

export interface Checks {
  readonly log: LogReader;
  readonly findings: Findings;
  readonly conservation: Conservation;
  /** The latest, which knows all that earlier ones did. Undefined while the catalog itself is replayed. */
  readonly rules: Rules | undefined;
}

/** Replays one stream from its start, doubting every event. Returns it as far as it was replayed. */
export async function checkStream<Stream extends StreamId>(
  stream: Stream,
  reach: Reach,
  snapshots: StreamComparison | undefined,
  checks: Checks,
): Promise<Fold<Stream>> {
  const { log, findings, conservation, rules } = checks;
  const fold = new Fold(stream);
  const tokens = new Set<string>();
  const end = Math.max(reach.revision, snapshots?.reached ?? 0);
  let commits = 0;
  for await (const commit of commitsAfter(log, stream, 0)) {
    const previous = fold.revision;
    for (const fault of advanceChecking(fold, commit, tokens))
      findings.add('invariants', `${stream}, revision ${commit.revision}: ${fault}`);
    snapshots?.compare(commit, previous, fold);
    if (commit.revision <= reach.revision) commits += 1;
    if (commit.revision === reach.revision && fold.state instanceof Inventory) {
      conservation.addHoldings(fold.state);
      for (const fault of rules ? structuralFaults(fold.state, rules) : [])
        findings.add('invariants', `${stream}: ${fault}`);
    }
    if (commit.revision >= end) break;
  }
  if (commits !== reach.commits)
    findings.add('log', `${stream} has ${reach.commits} commits, and reading it gives ${commits}`);
  snapshots?.finish();
  return fold;
}

function* advanceChecking(
  fold: Fold,
  { revision, records }: StreamCommit,
  tokens: Set<string>,
): Generator<string> {
  const { stream, state } = fold;
  for (const record of records) {
    if (record.time < fold.time) yield `its time goes back from ${fold.time} to ${record.time}`;
    for (const token of tokensIn(stream, record)) {
      if (tokens.has(token)) yield `${token} is used a second time`;
      tokens.add(token);
    }
    for (const event of eventsIn(stream, record)) {
      const fault = eventFault(state, event);
      if (fault !== undefined) yield `${event.type} ${fault}`;
      fold.apply({ events: [event], catalogVersion: record.catalogVersion });
    }
    fold.note(record);
  }
  fold.revision = revision;
}
