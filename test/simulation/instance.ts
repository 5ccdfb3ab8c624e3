import { setTimeout } from 'node:timers/promises';
import { Readiness } from '../../src/api/readiness';
import { PublishCatalog, PublishCatalogHandler } from '../../src/commands/catalog/publish-catalog';
import { seedCatalog } from '../../src/commands/catalog/seed-catalog';
import { CreateInventory, CreateInventoryHandler } from '../../src/commands/inventory/create-inventory';
import { RunOperations, RunOperationsHandler } from '../../src/commands/inventory/run-operations';
import { MovePlayer, MovePlayerHandler } from '../../src/commands/movement/move-player';
import { TeleportPlayer, TeleportPlayerHandler } from '../../src/commands/movement/move-player';
import { Transactor } from '../../src/commands/transactor';
import { LogUnavailable } from '../../src/log/event-log';
import { EventStoreDbLog } from '../../src/log/eventstoredb/eventstoredb-log';
import { Preparation } from '../../src/preparation';
import { Problem } from '../../src/problem';
import { Follower } from '../../src/projections/follower';
import { SnapshotProjection } from '../../src/projections/snapshots/snapshot-projection';
import { SnapshotStore } from '../../src/projections/snapshots/snapshot-store';
import { GetInventory, GetInventoryHandler } from '../../src/queries/inventories';
import { problemReply } from '../../src/reply';
import { History } from '../../src/state/history';
import { States } from '../../src/state/states';

export const UNKNOWN = { status: 503, body: {} };

/** One life of one service: its real parts, wired as in src/service.ts, without HTTP or threads. */
export class Instance {
  readonly log;
  readonly states;
  readonly ready;
  /** How far its clock is ahead. */
  skewMs = 0;
  isDead = false;
  private readonly snapshots;
  private readonly transactor;
  private readonly readiness;
  private readonly preparation;
  private readonly handlers;
  private projector;

  constructor(
    private readonly run,
    readonly address,
    public snapshotFile,
    cacheBytes,
  ) {
    const { chance, timing } = run;
    const log = new EventStoreDbLog(address, 'stowage', timing, () => this.preparation.noteOutage());
    const snapshots = SnapshotStore.open(snapshotFile, (why) => run.fail(new Error(why)));
    const states = new States(log, snapshots, { cacheBytes, uptime: () => performance.now() });
    const environment = {
      now: () => Date.now() + this.skewMs,
      newId: () => run.newId(),
      backOff: (maxMs) => setTimeout(chance.between(0, maxMs)),
    };
    const observer = { settled: () => undefined, conflicted: () => run.tally('paths', 'conflict') };
    const transactor = new Transactor(log, states, environment, observer);
    const history = new History(log, snapshots, states);
    Object.assign(this, { log, snapshots, states, transactor, readiness: new Readiness(log) });

    const inventory = new RunOperationsHandler(transactor, history);
    const create = new CreateInventoryHandler(transactor);
    const [move, teleport] = [new MovePlayerHandler(transactor), new TeleportPlayerHandler(transactor)];
    const publish = new PublishCatalogHandler(transactor, states, history);
    const read = new GetInventoryHandler(states, history);
    this.handlers = {
      inventory: ({ envelope, request }) => inventory.execute(new RunOperations(envelope, request)),
      create: ({ envelope, request }) => create.execute(new CreateInventory(envelope, request)),
      move: ({ envelope, request }) => move.execute(new MovePlayer(envelope, request)),
      teleport: ({ envelope, request }) => teleport.execute(new TeleportPlayer(envelope, request)),
      publish: ({ request }) =>
        publish.execute(new PublishCatalog(request, { callerName: 'ops', retire: true })),
      read: ({ inventoryId, moment }) => read.execute(new GetInventory(inventoryId, moment)),
    };

    this.projector = this.project(snapshotFile);
    const prepare = async () => {
      await transactor.drain();
      states.forgetAll();
      await seedCatalog(transactor, run.firstCatalog);
    };
    this.preparation = new Preparation(this.readiness, prepare, () => undefined);
    this.ready = this.preparation.start().catch((error) => this.blame(error));
  }

  /** What the caller gets to see. An error that would be a 500 ends the run. */
  async answer(message) {
    if (this.readiness.refusal) return UNKNOWN;
    const answer = await this.handlers[message.kind](message).catch((error) => {
      if (error instanceof Problem) return problemReply(error);
      this.blame(error);
      return UNKNOWN;
    });
    return this.isDead ? UNKNOWN : answer;
  }

  catchUp(patienceMs) {
    return this.projector.follower.catchUp(patienceMs);
  }

  loseCache() {
    return this.transactor.betweenCommands(() => this.states.forgetAll());
  }

  /** As the rebuild job does: beside the old file, which serves until the new one has caught up. */
  async rebuild(file) {
    const next = this.project(file);
    while (!(await next.follower.catchUp(500)).isBuilt);
    await this.projector.stop();
    this.projector = next;
    await this.transactor.betweenCommands(() => {
      this.snapshots.reopen((this.snapshotFile = file), () => undefined);
      this.states.forgetAll();
    });
  }

  /** Harsher than any rebuild: the index vanishes under cached state that relies on it, and comes back later. */
  async emptyProjection(forMs) {
    await this.projector.stop();
    await this.snapshots.matchTo({ contains: async () => false }, () => undefined);
    await setTimeout(forMs);
    this.projector = this.project(this.snapshotFile);
  }

  /** From this moment it sends nothing and answers nobody. What it has sent may still land. */
  async crash() {
    this.isDead = true;
    await Promise.all([this.log.close(), this.preparation.stop(), this.projector.stop()]);
    await this.transactor.drain();
    this.snapshots.close();
  }

  private project(file) {
    const projection = new SnapshotProjection(file, this.log);
    const follower = new Follower(this.log, projection, (error) => this.blame(error));
    return { follower, stop: () => follower.stop().then(() => projection.close()) };
  }

  private blame(error) {
    if (!this.isDead && !(error instanceof LogUnavailable)) this.run.fail(error);
  }
}
