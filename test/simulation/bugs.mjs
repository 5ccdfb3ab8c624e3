// Mistakes that the simulation must notice. Each is planted in a copy of one source file as it is loaded.

const bug = (file, right, wrong) => ({ file, right, wrong });
const [TRANSACTOR, ROUND] = ['commands/transactor.ts', 'commands/round.ts'];
const PROTOCOL = 'log/eventstoredb/commit-protocol.ts';

export const BUGS = {
  'key-not-looked-up': bug(TRANSACTOR, '= key ? [[streams[0]', '= false ? [[streams[0]'),
  'unknown-outcome-acknowledged': bug(
    TRANSACTOR,
    'if (error instanceof Conflict) return false;',
    'return !(error instanceof Conflict);',
  ),
  'other-streams-not-held': bug(TRANSACTOR, 'round.hasAcceptance ? guarded : [home]', '[home]'),
  'refusal-from-stale-cache': bug(TRANSACTOR, 'isFresh || !round.hasUnprovenAnswer', 'true'),
  'key-arrives-during-look-up': bug(TRANSACTOR, 'sumOfRevisions(guarded) !== before', 'false'),
  'rejection-not-stored': bug(ROUND, '&& !dryRun;', '&& !dryRun && !events.some(isRejection);'),
  'shared-commit-decided-blind': bug(ROUND, 'hasCompany || intent.observe', 'intent.observe'),
  'time-goes-back': bug(ROUND, 'last > time', 'false'),
  'released-after-unknown-commit': bug(
    PROTOCOL,
    'this.write(home.stream, home.revision, events)',
    'this.write(home.stream, home.revision, events).catch(() => false)',
  ),
  'released-without-a-fence': bug(
    PROTOCOL,
    "await this.write(home, homeRevision, [marker('Fenced', home, held.data as Hold)], SHARED_STEP);",
    'return this.finish(held.stream, held.revision, held.data, undefined);',
  ),
  'committed-hold-released': bug(PROTOCOL, 'framingOf(next).commitId === hold.commitId', 'false'),
  'unacknowledged-hold-released': bug(PROTOCOL, 'this.finishAll(held, hold,', 'this.finishAll(others, hold,'),
  'lagging-index-trusted': bug('state/stream-tokens.ts', 'indexed !== null || mark >= this.base', 'true'),
  'key-left-out-of-filter': bug('projections/snapshots/snapshot-projection.ts', 'filter.add(token);', ''),
  'read-from-stale-cache': bug('state/states.ts', 'this.log.isShared ? this.refresh(scene) :', ''),
  'past-read-stops-early': bug('state/replays.ts', 'if (record.time > time)', 'if (record.time >= time)'),
  'commit-folded-twice': bug('projections/fold.ts', 'if (revision <= this.revision) return;', ''),
  'snapshot-loses-money': bug('domain/inventory/inventory.ts', 'new Map(snapshot?.balances)', 'new Map()'),
  'bag-seen-twice': bug(
    'domain/inventory/rules/shipment.ts',
    'hasArrived(stack) || inside?.some(hasArrived)',
    'false',
  ),
  'sender-keeps-the-goods': bug(
    'domain/inventory/rules/shipment.ts',
    'stack.quantity - landing.quantity',
    'stack.quantity',
  ),
  'ledger-forgets-bag-contents': bug('domain/inventory/ledger.ts', '[change, ...contents]', '[change]'),
  'telemetry-drops-refused-moves': bug(
    'projections/telemetry/rows.ts',
    'if (!verdict) return;',
    'if (!verdict || !accepted) return;',
  ),
};
