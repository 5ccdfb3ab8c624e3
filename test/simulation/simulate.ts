import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Chance } from '../../src/cli/demo/chance';
import { decode, isAtHome } from '../../src/log/eventstoredb/encoding';
import { audit } from './audit';
import { Clock } from './clock';
import { Instance } from './instance';
import { Network } from './network';
import { Broken, mustEqual, PROMISES } from './promises';
import { idOf, Referee } from './referee';
import { simulatedCatalog, Workload } from './workload';

const INSTANCES = ['a', 'b', 'c'];
const ROOMY_CACHE_BYTES = 2 ** 26;
/** In simulated time. */
const LONGEST_SILENCE_MS = 120_000;

/** Plays one seed. Resolves to its digest and its counts, and to `failure` if a promise was broken. */
export async function simulate(seed, commandCount) {
  const run = new Run(seed, commandCount);
  const fail = (error) => run.fail(error);
  process.on('unhandledRejection', fail);
  await run.play().catch(fail);
  process.off('unhandledRejection', fail);
  rmSync(run.folder, { recursive: true, force: true });
  const { counts, failure, history } = run;
  const digest = history.digest('hex');
  return { seed, digest, counts, failure: failure?.stack };
}

/** Three instances, their callers and their misfortunes. Even how hard each of those is comes from the seed. */
class Run {
  readonly folder = mkdtempSync(join(tmpdir(), 'stowage-simulation-'));
  readonly firstCatalog = simulatedCatalog([]);
  readonly referee = new Referee();
  readonly counts = { commands: {}, faults: {}, paths: {}, answers: {}, events: {}, reasons: {} };
  /** Of every stored byte and every answer, each with its moment. */
  readonly history = createHash('sha256');
  readonly chance;
  readonly network;
  readonly timing;
  failure;
  private readonly clock = new Clock();
  private readonly workload;
  private readonly instances = [];
  private ids = 0;
  private lastAnswerAt = 0;

  constructor(
    seed,
    private commandsLeft,
  ) {
    // Neighbouring seeds would begin with nearly the same numbers.
    const chance = new Chance(createHash('sha256').update(String(seed)).digest().readInt32LE());
    this.chance = chance;
    this.network = new Network(chance, this.tally, (events) => this.guard(() => this.noteLanding(events)));
    this.workload = new Workload(chance, this.referee, chance.oneOf([4, 12, 40]));
    this.timing = { deadlineMs: 150, probeEveryMs: 100, holdPatienceMs: chance.oneOf([4, 30, 200]) };
  }

  readonly tally = (group, name) => void (this.counts[group][name] = (this.counts[group][name] ?? 0) + 1);

  newId() {
    return idOf((this.ids += 1));
  }

  fail(error) {
    this.failure ??= error;
  }

  async play() {
    const { chance, clock, network, instances } = this;
    const check = () => {
      if (this.failure) throw this.failure;
      if (clock.elapsed - this.lastAnswerAt > LONGEST_SILENCE_MS)
        throw new Broken(PROMISES.recovers, 'nothing has been answered for two minutes');
    };
    await clock.run(async () => {
      for (const name of INSTANCES) instances.push(this.startInstance(network.addressFor(name)));
      await Promise.all(instances.map(({ ready }) => ready));
      network.faultRate = chance.oneOf([0.005, 0.015, 0.04]);
      const callers = Array.from({ length: chance.between(3, 12) }, () => this.call());
      await Promise.all([...callers, ...INSTANCES.map((_, at) => this.afflict(at))]);
      network.faultRate = 0;
      while (network.underway > 0) await setTimeout(50);
      await this.compareInstances();
      await Promise.all(instances.map((instance) => instance.crash()));
    }, check);
    network.isInstant = true;
    await audit(this, chance.oneOf(instances).snapshotFile);
  }

  private anyInstance() {
    return this.chance.between(0, INSTANCES.length - 1);
  }

  private newFile() {
    return join(this.folder, `${this.newId()}.sqlite`);
  }

  private startInstance(address, snapshotFile = this.newFile()) {
    return new Instance(this, address, snapshotFile, this.chance.happens(0.1) ? 60_000 : ROOMY_CACHE_BYTES);
  }

  /** A game server, which sends each command until it knows the outcome. */
  private async call() {
    const { chance, workload, referee } = this;
    while (this.commandsLeft > 0) {
      const at = this.anyInstance();
      const messages = workload.nextBurst();
      for (const { kind } of messages) {
        this.tally(kind === 'read' ? 'paths' : 'commands', kind);
        if (kind !== 'read') this.commandsLeft -= 1;
      }
      const sends = messages.map((message) => this.send(message, at));
      if (referee.commands.length > 0 && chance.happens(0.12)) sends.push(this.repeat(messages));
      await Promise.all(sends);
      await setTimeout(chance.between(0, 20));
    }
  }

  /** Either something old, or the very burst that is underway, while someone looks at its subject. */
  private async repeat(burst) {
    const { chance, workload } = this;
    const at = this.anyInstance();
    this.tally('faults', 'repeat');
    if (!burst[0].envelope || chance.happens(0.5)) return this.send(workload.repeat(), at);
    const sends = workload.amidOlder(burst).map((message) => this.send(message, at));
    await setTimeout(chance.between(0, 30) / 10);
    await Promise.all([...sends, this.send({ kind: 'read', inventoryId: burst[0].envelope.subjectId }, at)]);
  }

  private async send(message, firstAt, staysThere = false) {
    const { chance } = this;
    for (let at = firstAt; ; at = staysThere ? at : this.anyInstance()) {
      const check = this.referee.expectation(message);
      const answer = await this.instances[at].answer(message);
      const { status, body, replayed } = answer;
      this.history.update(`${this.clock.elapsed} ${at} ${status} ${JSON.stringify(body)}`);
      this.tally('answers', replayed ? 'replayed' : status);
      if (status !== 503) {
        this.lastAnswerAt = this.clock.elapsed;
        return this.guard(() => check(answer));
      }
      await setTimeout(chance.between(0, 100));
    }
  }

  /** One misfortune after another for one instance, until the callers are done. */
  private async afflict(at) {
    const { chance, network, instances } = this;
    const crash = async (instance, snapshotFile) => {
      await instance.crash();
      await setTimeout(chance.between(0, 300));
      instances[at] = this.startInstance(instance.address, snapshotFile);
    };
    const misfortunes = {
      crash: (instance) => crash(instance, instance.snapshotFile),
      'cache lost': (instance) => instance.loseCache(),
      'clock set': (instance) => (instance.skewMs = chance.between(-300, 300)),
      'projection emptied': (instance) => instance.emptyProjection(chance.between(0, 2000)),
      'disk lost': (instance) => crash(instance, undefined),
      'projection rebuilt': (instance) => instance.rebuild(this.newFile()),
      'cut off': async ({ address }) => {
        network.cutOff.add(address);
        await setTimeout(chance.between(50, 800));
        network.cutOff.delete(address);
      },
    };
    // Several of these read the whole log again, so they come less often as it grows.
    for (;;) {
      await setTimeout(chance.between(0, 500 + this.referee.records.length * 3));
      if (this.commandsLeft <= 0) return;
      const [name, strike] = chance.oneOf(Object.entries(misfortunes));
      this.tally('faults', name);
      await strike(instances[at]);
    }
  }

  /** Once all is calm, each instance must show what the referee has, now and in the past. */
  private async compareInstances() {
    const { referee, workload, chance } = this;
    const { state, landmarks } = referee;
    for (const [at, instance] of this.instances.entries()) {
      while (!(await instance.catchUp(1000)).isCurrent);
      for (const [inventoryId] of state.inventorySnapshots())
        await this.send({ kind: 'read', inventoryId }, at, true);
      for (let count = 0; count < 10; count++)
        await this.send(workload.pastRead(chance.oneOf(landmarks)), at, true);
      for (const [id, { standing }] of state.players) {
        const found = await instance.states.read([`player-${id}`], (scene) => scene.player(id).standing);
        mustEqual(PROMISES.survives, `where ${id} stands`, found, standing);
      }
    }
  }

  private noteLanding(stored) {
    for (const { stream, id, type, data, metadata } of stored)
      this.history.update(`${this.clock.elapsed} ${stream} ${id} ${type} ${metadata}`).update(data);
    const events = stored.map(({ recorded }) => this.withParts(recorded));
    if (!isAtHome(events[0])) return this.tally('paths', pathOf(events[0]));
    const { records } = decode(events);
    if (records.length > 1) this.tally('paths', 'shared commit');
    for (const record of records) {
      this.referee.commit(record);
      for (const { type, data } of record.events) {
        this.tally('events', type);
        if (data.reasonCode) this.tally('reasons', data.reasonCode);
      }
    }
  }

  /** As `rejoin` does, but at once: the referee must have a commit before anyone can answer for it. */
  private withParts(event) {
    if (!event.metadata.parts) return event;
    const parts = this.network.storage.eventsOf(event.data.partsIn).map(({ data }) => data);
    return { ...event, data: JSON.parse(Buffer.concat(parts).toString()) };
  }

  /** The service must not get to catch what a check throws. */
  private guard(check) {
    try {
      check();
    } catch (error) {
      this.fail(error);
    }
  }
}

const pathOf = ({ type, metadata }) => (metadata.command ? 'hold finished' : type);
