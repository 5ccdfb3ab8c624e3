import { existsSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { Rules } from '../../domain/catalog/rules';
import type { FollowedCommit, LogReader } from '../../log/event-log';
import { EMBEDDED, openLogReader, type LogLocation } from '../../log/open-log';
import { logFileFaults } from '../../log/sqlite/inspect';
import { CATALOG_STREAM, type StreamId } from '../../log/streams';
import type { Fold } from '../../projections/fold';
import { Database } from '../../projections/telemetry/database';
import { digestOf, type Digest } from '../../projections/telemetry/digest';
import type { Listener } from '../../remote/protocol';
import { Conservation } from './conservation';
import type { Findings } from './report';
import { SnapshotCheck } from './snapshot-check';
import { checkStream, type Reach } from './stream-check';
import { TelemetryCheck } from './telemetry-check';

const STREAMS_PER_PROGRESS = 100;
/** Each page is one transaction of the telemetry that is made for comparison. */
const PAGE_COMMITS = 4000;

export interface VerifySetup {
  readonly log: LogLocation;
  readonly snapshotFile: string;
  readonly telemetryFile: string;
  /** From the process that has the file open, if there is one; or why it could give none. */
  readonly telemetry?: Digest | string;
}

/** Reads the whole log in order, then each stream alone, so that only one stream's state is ever in memory. */
export class Verification {
  private readonly reaches = new Map<StreamId, Reach>();
  private snapshots: SnapshotCheck | undefined;
  private telemetry: TelemetryCheck | undefined;

  constructor(
    private readonly setup: VerifySetup,
    private readonly scratch: Database,
    private readonly findings: Findings,
    private readonly progress: Listener['progress'],
  ) {}

  async run(): Promise<void> {
    const { setup, findings } = this;
    this.progress('Checking files', 0);
    const log = await findings.attempt('log', 'it cannot be read', () => {
      if (setup.log.store === EMBEDDED)
        for (const fault of logFileFaults(setup.log.file)) findings.add('log', fault);
      return openLogReader(setup.log);
    });
    if (!log) return;
    await this.openProjections();
    await this.scratch.use(async (connection) => {
      const conservation = await Conservation.begin(findings, connection);
      if (
        !(await findings.attempt('log', 'it cannot be read to its end', () =>
          this.readLog(log, conservation),
        ))
      )
        return;
      await this.telemetry?.finish();
      await this.readStreams(log, conservation);
      await conservation.finish();
    });
    this.snapshots?.close();
    await log.close();
  }

  private async openProjections(): Promise<void> {
    const { setup, findings } = this;
    const absent = 'there is no file yet; it is built when the service runs';
    if (!existsSync(setup.snapshotFile)) findings.skip('snapshots', absent);
    else
      this.snapshots = await findings.attempt('snapshots', 'it cannot be read', () =>
        SnapshotCheck.open(setup.snapshotFile, findings),
      );

    if (setup.telemetry === undefined && !existsSync(setup.telemetryFile)) {
      findings.skip('telemetry', absent);
      return;
    }
    const digest = await findings.attempt('telemetry', 'it cannot be read', () => telemetryDigest(setup));
    this.telemetry = digest && (await TelemetryCheck.begin(digest, this.scratch, findings));
  }

  private async readLog(log: LogReader, conservation: Conservation): Promise<true> {
    const { report } = this.findings;
    // Counted after the checkpoints were read. A busy log might otherwise never be read to its end.
    const total = log.countCommits();
    for await (const { commits, isLive } of log.follow(null, new AbortController().signal, PAGE_COMMITS)) {
      for (const commit of commits) {
        this.note(commit);
        for (const record of commit.records) conservation.addCommand(record);
      }
      await this.telemetry?.add(commits);
      this.progress('Reading the log', report.commits, total);
      if (isLive || report.commits >= (total ?? Infinity)) break;
    }
    return true;
  }

  private note(commit: FollowedCommit): void {
    const { report } = this.findings;
    report.commits += 1;
    for (const { events } of commit.records) report.events += events.length;
    for (const { stream, revision } of commit.streams) {
      const reach = this.reaches.get(stream) ?? unreached();
      this.reaches.set(stream, reach);
      reach.commits += 1;
      reach.revision = revision;
      if (this.snapshots?.isCovering) reach.covered = revision;
    }
    this.snapshots?.count(commit);
  }

  private async readStreams(log: LogReader, conservation: Conservation): Promise<void> {
    const { findings, reaches } = this;
    const snapshots = this.snapshots?.finishCounting() ? this.snapshots : undefined;
    findings.report.streams = reaches.size;
    let rules: Rules | undefined;
    const check = <Stream extends StreamId>(stream: Stream): Promise<Fold<Stream> | undefined> => {
      const reach = reaches.get(stream) ?? unreached();
      return findings.attempt('invariants', `${stream} cannot be replayed`, () =>
        checkStream(stream, reach, snapshots?.begin(stream, reach.covered), {
          log,
          findings,
          conservation,
          rules,
        }),
      );
    };

    const catalog = (await check(CATALOG_STREAM))?.state;
    if (catalog?.version) rules = catalog.rules;
    else if (reaches.size > 0) findings.add('log', 'it has no catalog');
    let done = 0;
    for (const stream of reaches.keys()) {
      if (stream !== CATALOG_STREAM) await check(stream);
      if ((done += 1) % STREAMS_PER_PROGRESS > 0) continue;
      this.progress('Replaying streams', done, reaches.size);
      await setImmediate();
    }
    for (const stream of snapshots?.streams() ?? []) if (!reaches.has(stream)) await check(stream);
  }
}

function unreached(): Reach {
  return { commits: 0, revision: 0, covered: 0 };
}

async function telemetryDigest({ telemetry, telemetryFile }: VerifySetup): Promise<Digest> {
  if (typeof telemetry === 'string') throw new Error(telemetry);
  if (telemetry) return telemetry;
  const database = await Database.open(telemetryFile, 'READ_ONLY');
  try {
    return await database.use(digestOf);
  } finally {
    database.close();
  }
}
