import { LIMITS } from '../limits';
import { inventoryStream } from '../log/streams';
import { Problem } from '../problem';
import { TransientMap } from '../transient-map';
import type { Intent } from './intent';

interface Load {
  commands: number;
  bytes: number;
}

interface Share<Job> extends Load {
  /** Its commands across streams. Only the first has been started. */
  readonly line: Job[];
}

/** Bounds the commands that wait, and keeps one player from taking the others' room or their turns. */
export class Admission<Job extends { readonly intent: Intent }> {
  readonly total: Load = { commands: 0, bytes: 0 };
  private readonly shares = new TransientMap<string, Share<Job>>();

  constructor(private readonly start: (job: Job) => void) {}

  /** Nobody may hold more than is left, so one player alone gets half. */
  refusal(intent: Intent): Problem | undefined {
    const { total } = this;
    const own = this.shares.get(senderOf(intent));
    const room = intent.isShedFirst ? LIMITS.waitingBeforeMovesAreShed : LIMITS.waitingCommands;
    const isFull =
      total.commands + (own?.commands ?? 0) >= room ||
      total.bytes + (own?.bytes ?? 0) >= LIMITS.waitingBytes ||
      (intent.streams.length > 1 && (own?.line.length ?? 0) >= LIMITS.waitingTrades);
    return isFull
      ? new Problem('unavailable', 'Too many commands are waiting. Send this one again.')
      : undefined;
  }

  /** A command across streams takes a flush of its own, so a player's go one by one and others get in between. */
  enter(job: Job): void {
    const { intent } = job;
    const sender = senderOf(intent);
    let own = this.shares.get(sender);
    if (!own) this.shares.set(sender, (own = { commands: 0, bytes: 0, line: [] }));
    this.count(own, intent, 1);
    if (intent.streams.length === 1 || own.line.push(job) === 1) this.start(job);
  }

  leave({ intent }: Job): void {
    const sender = senderOf(intent);
    const own = this.shares.get(sender) as Share<Job>;
    this.count(own, intent, -1);
    if (own.commands === 0) this.shares.delete(sender);
    if (intent.streams.length === 1) return;
    own.line.shift();
    if (own.line[0]) this.start(own.line[0]);
  }

  private count(own: Load, { bytes }: Intent, sign: 1 | -1): void {
    own.commands += sign;
    own.bytes += sign * bytes;
    this.total.commands += sign;
    this.total.bytes += sign * bytes;
  }
}

function senderOf({ provenance: { actor }, streams }: Intent): string {
  return actor === undefined ? streams[0] : inventoryStream(actor);
}
