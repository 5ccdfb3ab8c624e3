import { existsSync, renameSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { LogReader } from '../log/event-log';
import type { LogLocation } from '../log/open-log';
import { pause } from '../pause';
import { messageOf, Problem } from '../problem';
import type { Listener } from '../remote/protocol';
import { Remote } from '../remote/remote';
import { removeDatabase } from '../sqlite';
import { PATIENCE_MS } from './follower';
import { Projector, type ProjectorApi } from './projector';
import { SnapshotStore } from './snapshots/snapshot-store';
import type { SnapshotsApi } from './snapshots/snapshots.worker';
import { removeTelemetry, replicaOf } from './telemetry/files';
import type { TelemetryApi } from './telemetry/telemetry.process';

/** So that loading DuckDB does not compete with the first commands. A query ends the delay. */
const TELEMETRY_DELAY_MS = 3000;
const PROGRESS_EVERY_MS = 500;
const LAG_PATIENCE_MS = 1000;

export interface ProjectionFiles {
  readonly snapshotFile: string;
  readonly telemetryFile: string;
}

/** How long work is followed and ended. */
export interface Watch {
  readonly progress: Listener['progress'];
  readonly signal: AbortSignal;
}

export interface RebuildOptions extends Watch {
  /** Runs the exchange of the snapshot files at a moment when no command is using them. */
  readonly between: (exchange: () => void) => Promise<void>;
}

/** Both projections of one data folder. */
export class Projections {
  readonly snapshots: SnapshotStore;
  private readonly snapshotter: Projector<SnapshotsApi>;
  private readonly telemeter: Projector<TelemetryApi>;
  private isRunning = false;
  /** From damage to the snapshot file until it has been replaced. */
  private isHealing = false;
  private readonly closing = new AbortController();
  /** Starts, stops and exchanges of files take turns. */
  private lastChange: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly files: ProjectionFiles,
    private readonly log: LogReader,
    location: LogLocation,
    private readonly warn: (message: string) => void,
    onOutdated?: (why: string) => void,
  ) {
    sweep(files);
    this.snapshots = SnapshotStore.open(files.snapshotFile, this.onDiscard);
    this.snapshots.onDamage = this.heal;
    this.snapshotter = new Projector(
      'The snapshot projection',
      (name, listener) => Remote.thread(name, require.resolve('./snapshots/snapshots.worker'), listener),
      { file: files.snapshotFile, log: location },
      warn,
      { damaged: this.heal, outdated: onOutdated },
    );
    this.telemeter = new Projector(
      'Telemetry',
      (name, listener) => Remote.process(name, require.resolve('./telemetry/telemetry.process'), listener),
      { file: files.telemetryFile, log: location },
      warn,
    );
  }

  /** Also after an outage, when the log may be another. Call before any use of `snapshots`. */
  restart(): Promise<void> {
    return this.inTurn(async () => {
      await Promise.all([this.snapshotter.stop(), this.telemeter.stop()]);
      await this.snapshots.matchTo(this.log, this.onDiscard);
      this.isRunning = true;
      this.snapshotter.start();
      this.telemeter.start(TELEMETRY_DELAY_MS);
    });
  }

  async close(): Promise<void> {
    this.isRunning = false;
    this.closing.abort();
    await this.inTurn(() => Promise.all([this.snapshotter.stop(), this.telemeter.stop()]));
    this.snapshots.close();
  }

  async telemetry(): Promise<Remote<TelemetryApi>> {
    await this.lastChange;
    return this.telemeter.remote();
  }

  /** For the indexes that are of no use unless they have every acknowledged command. */
  async currentSnapshots(): Promise<Remote<SnapshotsApi>> {
    await this.lastChange;
    const remote = await this.snapshotter.remote();
    if ((await remote.call('catchUp', PATIENCE_MS)).isCurrent) return remote;
    throw new Problem('unavailable', 'The snapshot projection is catching up with the log. Try again.');
  }

  /** In seconds. */
  async lags(): Promise<Record<'snapshots' | 'telemetry', number>> {
    const lagOf = async (projector: Projector<ProjectorApi>): Promise<number> => {
      const { isCurrent, time } = (await projector.catchUp(LAG_PATIENCE_MS).catch(() => undefined)) ?? {};
      return isCurrent
        ? 0
        : time === undefined
          ? Infinity
          : Math.max(0, Date.now() - Date.parse(time)) / 1000;
    };
    const [snapshots, telemetry] = await Promise.all([lagOf(this.snapshotter), lagOf(this.telemeter)]);
    return { snapshots, telemetry };
  }

  /** Builds new files beside the old, which go on serving until the new ones have caught up. Returns the commits read. */
  async rebuild(options: RebuildOptions): Promise<number> {
    const { snapshotFile, telemetryFile } = this.files;
    const [snapshotter, telemeter] = [
      this.snapshotter.into(`${snapshotFile}.new`),
      this.telemeter.into(`${telemetryFile}.new`),
    ];
    const removeLeftovers = async (): Promise<void> => {
      await Promise.all([snapshotter.stop(), telemeter.stop()]);
      // Deleting a large file takes long enough to hold up commands.
      for (const file of [snapshotFile, telemetryFile]) await rm(`${file}.old`, { force: true });
      sweep(this.files);
    };
    await removeLeftovers();
    try {
      // This thread must not open the new file before its renaming: the driver closes a file only when collected.
      const commits = await this.build([snapshotter, telemeter], options);
      await Promise.all([snapshotter.stop(), telemeter.stop()]);
      await this.inTurn(() => this.takeOver(options));
      return commits;
    } finally {
      await removeLeftovers();
    }
  }

  /** Commands go on meanwhile. What is cached stays, since it came from rows that were sound. */
  private readonly heal = (fault: string): void => {
    if (this.isHealing) return;
    this.isHealing = true;
    this.onDiscard(fault);
    this.snapshots.abandon();
    void this.replaceSnapshots();
  };

  private async replaceSnapshots(): Promise<void> {
    const { snapshots, snapshotter, closing } = this;
    const file = this.files.snapshotFile;
    const replace = async (): Promise<void> => {
      await snapshotter.stop();
      if (closing.signal.aborted) return;
      snapshots.reopen(file, () => removeDatabase(file));
      this.isHealing = false;
      if (this.isRunning) snapshotter.start();
    };
    let isReplaced = false;
    while (!closing.signal.aborted) {
      try {
        if (!isReplaced) await this.inTurn(replace);
        isReplaced = true;
        const { isBuilt } = await snapshotter.catchUp(PROGRESS_EVERY_MS);
        // Damage that has been found since has its own call of this.
        if (this.isHealing) return;
        if (isBuilt) break;
      } catch (error) {
        if (!isReplaced) snapshotter.warn(`cannot be replaced yet: ${messageOf(error)}`);
        await pause(PROGRESS_EVERY_MS, closing.signal);
      }
    }
    if (!closing.signal.aborted) snapshots.noteBuilt();
  }

  private async build(
    projectors: Projector<ProjectorApi>[],
    { signal, progress }: RebuildOptions,
  ): Promise<number> {
    for (const projector of projectors) projector.start();
    for (;;) {
      const states = await Promise.all(projectors.map((projector) => projector.catchUp(PROGRESS_EVERY_MS)));
      signal.throwIfAborted();
      const commits = Math.min(...states.map((state) => state.commits));
      progress('Rebuilding', commits, this.log.countCommits());
      const failure = states.find((state) => state.failure !== undefined)?.failure;
      if (failure !== undefined) throw new Error(failure);
      if (states.every(({ isBuilt }) => isBuilt)) return commits;
    }
  }

  private async takeOver({ between }: RebuildOptions): Promise<void> {
    const { snapshotFile, telemetryFile } = this.files;
    await Promise.all([this.snapshotter.stop(), this.telemeter.stop()]);
    try {
      exchange(telemetryFile, removeTelemetry);
      await between(() => this.snapshots.reopen(snapshotFile, () => exchange(snapshotFile, removeDatabase)));
      await this.snapshots.matchTo(this.log, this.onDiscard);
    } finally {
      if (this.isRunning) for (const projector of [this.snapshotter, this.telemeter]) projector.start();
    }
  }

  private inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
    const result = this.lastChange.then(change);
    this.lastChange = result.catch(() => undefined);
    return result;
  }

  private readonly onDiscard = (reason: string): void =>
    this.warn(`The snapshot projection is rebuilt: ${reason}`);
}

/** Removes what an unfinished rebuild or check has left. */
function sweep({ snapshotFile, telemetryFile }: ProjectionFiles): void {
  for (const suffix of ['.new', '.old']) {
    removeDatabase(snapshotFile + suffix);
    removeTelemetry(telemetryFile + suffix);
  }
  removeTelemetry(replicaOf(telemetryFile));
}

/** `remove` clears away the old file's journal, which must never meet the new file. */
function exchange(file: string, remove: (file: string) => void): void {
  if (existsSync(file)) renameSync(file, `${file}.old`);
  remove(file);
  renameSync(`${file}.new`, file);
}
