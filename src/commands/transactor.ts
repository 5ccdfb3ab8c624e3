import { SeenTwice } from '../domain/inventory/rules/shipment';
import { Conflict, type Commit, type EventLog, type Revision } from '../log/event-log';
import { tokens, type CommandRecord } from '../log/record';
import type { StreamId } from '../log/streams';
import { Problem } from '../problem';
import type { LiveStream } from '../state/live-stream';
import type { Scene } from '../state/scene';
import type { States } from '../state/states';
import { Admission } from './admission';
import type { Environment, Intent, Observer, Transacted } from './intent';
import { Round } from './round';
import { Turns } from './turns';

const MAX_CONFLICTS = 30;
const MAX_BACK_OFF_MS = 200;

interface Job {
  readonly intent: Intent;
  readonly settle: (outcome: Transacted | Error) => void;
}

/** The one loop through which every write goes: queue, load, look up the key, decide, append, answer. */
export class Transactor {
  private readonly turns = new Turns<Job>((jobs) => this.takeTurn(jobs));
  private heldBack: Job[] | undefined;
  private readonly admission = new Admission<Job>((job) => {
    if (this.heldBack) this.heldBack.push(job);
    else this.turns.enqueue(job.intent.streams, job);
  });

  constructor(
    private readonly log: EventLog,
    private readonly states: States,
    private readonly environment: Environment,
    private readonly observer?: Observer,
  ) {}

  get waitingCount(): number {
    return this.admission.total.commands;
  }

  transact<Seen>(intent: Intent<Seen>): Promise<Transacted<Seen>> {
    const overload = this.admission.refusal(intent);
    if (overload) {
      this.observer?.settled(intent, overload, 0);
      return Promise.reject(overload);
    }
    const start = performance.now();
    return new Promise((resolve, reject) => {
      const settle = (outcome: Transacted | Error): void => {
        this.admission.leave(job);
        this.observer?.settled(intent, outcome, performance.now() - start);
        if ('replayed' in outcome) resolve(outcome as Transacted<Seen>);
        else reject(outcome);
      };
      const job = { intent, settle };
      this.admission.enter(job);
    });
  }

  /** Resolves when every command taken in has its answer. */
  drain(): Promise<void> {
    return this.turns.idle();
  }

  /** Runs `work` when no command is in progress. New ones wait for it, and keep their order. */
  async betweenCommands(work: () => void): Promise<void> {
    const heldBack: Job[] = (this.heldBack = []);
    try {
      await this.drain();
      work();
    } finally {
      this.heldBack = undefined;
      for (const job of heldBack) this.turns.enqueue(job.intent.streams, job);
    }
  }

  private async takeTurn(jobs: Job[]): Promise<void> {
    const { streams } = (jobs[0] as Job).intent;
    const consulted: StreamId[] = [];
    for (const { intent } of jobs) if (intent.consults) consulted.push(...intent.consults);
    try {
      await this.states.hold(streams.concat(consulted), async (scene) => {
        await this.states.load(scene, consulted);
        while (jobs.length > 0) {
          const intents = jobs.map(({ intent }) => intent);
          for (const outcome of await this.commitSome(scene, intents)) jobs.shift()?.settle(outcome);
        }
      });
    } catch (error) {
      for (const job of jobs) job.settle(error as Error);
    }
  }

  /** Returns the outcomes of as many of the intents as fit in one commit. */
  private async commitSome(scene: Scene, intents: Intent[]): Promise<(Transacted | Error)[]> {
    const guarded = (intents[0] as Intent).streams.map((stream) => scene.stream(stream));
    const home = guarded[0] as LiveStream;
    let isFresh = !this.log.isShared;
    for (let conflicts = 0; conflicts < MAX_CONFLICTS;) {
      const before = sumOfRevisions(guarded);
      const known = await findTokens(scene, intents);
      // A reader may have brought in another instance's commit meanwhile, and with it one of these keys.
      if (sumOfRevisions(guarded) !== before || this.states.isAheadOfCatalog(scene)) {
        await this.states.load(scene);
        continue;
      }
      const round = new Round(scene, known, this.environment).play(intents);
      if (round.clockBehindMs > 0) this.observer?.clockWasBehind?.(round.clockBehindMs);
      if (isFresh || !round.hasUnprovenAnswer) {
        // Another instance wrote between two reads. Only a turn on several streams can see that, and it has one job.
        const isTorn = this.log.isShared && round.outcomes[0] instanceof SeenTwice;
        // A rejection changes no other stream, so it need not hold them.
        const held = round.hasAcceptance ? guarded : [home];
        if (!isTorn && (await this.commit(held, round.records))) return round.outcomes;
        this.observer?.conflicted();
        if (conflicts > 0) await this.environment.backOff(Math.min(2 ** conflicts, MAX_BACK_OFF_MS));
        conflicts += 1;
      }
      await this.states.refresh(scene);
      isFresh = true;
    }
    throw new Problem(
      'unavailable',
      'Other instances keep changing the same streams. Send the command again.',
    );
  }

  /** False on a conflict. */
  private async commit(guarded: LiveStream[], records: CommandRecord[]): Promise<boolean> {
    if (records.length === 0) return true;
    const expected = guarded.map(({ stream, revision }) => ({ stream, revision })) as [...Commit['expected']];
    let revisions: Revision[];
    try {
      revisions = await this.log.append({ id: this.environment.newId(), expected, records });
    } catch (error) {
      if (error instanceof Conflict) return false;
      // It may have been written, so the next user must look.
      for (const live of guarded) live.checkedAt = -Infinity;
      throw error;
    }
    guarded.forEach((live, at) => live.advance({ revision: revisions[at] as Revision, records }));
    return true;
  }
}

function sumOfRevisions(streams: readonly LiveStream[]): number {
  return streams.reduce((sum, { revision }) => sum + revision, 0);
}

async function findTokens(scene: Scene, intents: readonly Intent[]): Promise<Map<string, CommandRecord>> {
  const known = new Map<string, CommandRecord>();
  for (const intent of intents) {
    for (const [stream, token] of tokensSought(intent)) {
      const found = !known.has(token) && (await scene.stream(stream).find(token));
      if (found) known.set(token, found.record);
    }
  }
  return known;
}

function tokensSought({ streams, key, provenance, recalls }: Intent): NonNullable<Intent['recalls']> {
  const sought: [StreamId, string][] = key ? [[streams[0], tokens.key(key.commandId)]] : [];
  if (provenance.once !== undefined) sought.push([streams[0], tokens.once(provenance.once)]);
  return recalls?.concat(sought) ?? sought;
}
