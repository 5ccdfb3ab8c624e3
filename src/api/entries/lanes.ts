/** `alone` keeps company with nothing, not even its own kind. */
export type Traffic = 'movement' | 'inventory' | 'read' | 'alone';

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
  private readonly lanes = new Map<string, Lane>();

  /** `start` must not reject. */
  run<Result>(ids: readonly string[], traffic: Traffic, start: () => Promise<Result>): Promise<Result> {
    const ahead: Promise<unknown>[] = [];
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

  private join(id: string, traffic: Traffic, ahead: Promise<unknown>[]): Lane {
    const last = this.lanes.get(id);
    if (last?.traffic === traffic && traffic !== 'alone') {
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
