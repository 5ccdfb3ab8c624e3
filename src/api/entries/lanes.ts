import { TransientMap } from '../../transient-map';

/**
 * A `trade` spans inventories. The transact loop may let others pass it, so it shares no lane.
 * `alone` is for what may touch ids that it does not name. It keeps company with nothing.
 */
export type Traffic = 'movement' | 'inventory' | 'trade' | 'read' | 'alone';

interface Lane {
  readonly traffic: Traffic;
  readonly answers: Set<Promise<unknown>>;
  /** What its last entry is still waiting for. */
  gate?: Promise<unknown>;
}

/**
 * Keeps entries in order for each id. The transact loop does that within a stream, so entries of one kind go
 * straight on. But a move rests on a weight, and a command on a position, so a change of kind waits.
 */
export class Lanes {
  private readonly lanes = new TransientMap<string, Lane>();
  /** The answer of the last entry to go alone, until it has come. */
  private barrier: Promise<unknown> | undefined;

  /** `start` must not reject. */
  run<Result>(ids: readonly string[], traffic: Traffic, start: () => Promise<Result>): Promise<Result> {
    if (traffic === 'alone') return this.runAlone(start);
    const ahead = this.barrier ? [this.barrier] : [];
    const lanes = ids.map((id) => this.join(id, traffic, ahead));
    const gate = ahead.length > 0 ? Promise.all(ahead) : undefined;
    const answer = gate
      ? gate.then(() => {
          for (const lane of lanes) if (lane.gate === gate) lane.gate = undefined;
          return start();
        })
      : start();
    for (const lane of lanes) {
      lane.gate = gate;
      lane.answers.add(answer);
    }
    void answer.then(() => {
      lanes.forEach((lane, at) => this.leave(ids[at] as string, lane, answer));
    });
    return answer;
  }

  private runAlone<Result>(start: () => Promise<Result>): Promise<Result> {
    const ahead = this.lanes.values().flatMap(({ answers }) => [...answers]);
    if (this.barrier) ahead.push(this.barrier);
    this.lanes.clear();
    const answer = Promise.all(ahead).then(start);
    const barrier = (this.barrier = answer.then(() => {
      if (this.barrier === barrier) this.barrier = undefined;
    }));
    return answer;
  }

  private join(id: string, traffic: Traffic, ahead: Promise<unknown>[]): Lane {
    const last = this.lanes.get(id);
    if (last?.traffic === traffic && traffic !== 'trade') {
      if (last.gate) ahead.push(last.gate);
      return last;
    }
    if (last) ahead.push(...last.answers);
    const lane = { traffic, answers: new Set<Promise<unknown>>() };
    this.lanes.set(id, lane);
    return lane;
  }

  private leave(id: string, lane: Lane, answer: Promise<unknown>): void {
    lane.answers.delete(answer);
    if (lane.answers.size === 0 && this.lanes.get(id) === lane) this.lanes.delete(id);
  }
}
