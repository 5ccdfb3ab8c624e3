import { isRejection } from '../domain/aggregate';
import { Journal } from '../domain/journal';
import { jsonBytes } from '../domain/json';
import { LIMITS } from '../limits';
import { bytesPerEvent, SCHEMA_VERSION, tokens, tokensIn } from '../log/record';
import type { CommandRecord, RecordHeader } from '../log/record';
import { Problem } from '../problem';
import type { Scene } from '../state/scene';
import type { Environment, Intent, Transacted } from './intent';
import { CLOCK_TOLERANCE_MS, leadOf } from './paced-clock';

/** One pass over the commands of a turn: each is decided in order, seeing the ones before, for one commit. */
export class Round {
  /** One for each command that it reached. The rest would not fit in the commit. */
  readonly outcomes: (Transacted | Error)[] = [];
  readonly records: CommandRecord[] = [];
  /** Whether some answer is a refusal or stores nothing, so that no append proves it was up to date. */
  hasUnprovenAnswer = false;
  hasAcceptance = false;
  clockBehindMs = 0;
  private readonly journal = new Journal();
  private bytes = 0;

  /** `known` holds the stored records of these commands' keys and other tokens. */
  constructor(
    private readonly scene: Scene,
    private readonly known: Map<string, CommandRecord>,
    private readonly environment: Environment,
  ) {}

  /** Synchronous, and undone at the end, so nobody ever sees state that is not yet durable. */
  play(intents: readonly Intent[]): this {
    try {
      for (const intent of intents) {
        const outcome = this.attempt(intent, intents.length > 1);
        if (!outcome) break;
        this.outcomes.push(outcome);
      }
    } finally {
      this.journal.rollBack();
    }
    return this;
  }

  private attempt(intent: Intent, hasCompany: boolean): Transacted | Error | undefined {
    const start = this.journal.length;
    try {
      return this.repeat(intent) ?? this.decide(intent, hasCompany);
    } catch (error) {
      this.journal.rollBack(start);
      this.hasUnprovenAnswer = true;
      return error as Error;
    }
  }

  private repeat({ key }: Intent): Transacted | undefined {
    const record = key && this.known.get(tokens.key(key.commandId));
    if (!record) return undefined;
    if (record.receipt?.requestHash === key.requestHash) return { record, replayed: true };
    throw new Problem(
      'key_reused',
      `The key "${key.commandId}" was used at ${record.time} for another command.`,
    );
  }

  private decide(intent: Intent, hasCompany: boolean): Transacted | undefined {
    const { scene, journal, known } = this;
    const { key, dryRun } = intent;
    const now = this.environment.now();
    let header = this.headerFor(intent, now);
    const behindMs = header.time === isoTimeOf(now) ? 0 : Date.parse(header.time) - now;
    if (behindMs > CLOCK_TOLERANCE_MS) this.clockBehindMs = behindMs;
    const leadMs = intent.needsTimeToPass ? leadOf(scene.stream(header.home), now, behindMs) : 0;
    if (leadMs > 0) header = this.headerFor(intent, now + leadMs);
    const { events, summary } = intent.decide({
      scene,
      header,
      leadMs,
      known,
      newId: () => this.environment.newId(),
    });

    // Measured first, since the header itself becomes the record.
    const eventBytes = hasCompany ? events.length * bytesPerEvent(header) : 0;
    const receipt = key || summary ? { requestHash: key?.requestHash, summary } : undefined;
    const record = Object.assign(header, { events, receipt });
    const isStored = events.length > 0 && !dryRun;
    const isRejected = events.some(isRejection);
    if (isStored && hasCompany) {
      this.bytes += jsonBytes(record) + eventBytes;
      if (this.bytes > LIMITS.commitBytes && this.records.length > 0) return undefined;
    }

    const start = journal.length;
    if (hasCompany || intent.observe)
      for (const stream of intent.streams) scene.stream(stream).apply(record, journal);
    const seen = isRejected ? undefined : intent.observe?.(scene);
    if (isStored) {
      this.records.push(record);
      if (hasCompany) for (const token of tokensIn(record.home, record)) known.set(token, record);
    } else {
      journal.rollBack(start);
    }
    if (isStored && !isRejected) this.hasAcceptance = true;
    else this.hasUnprovenAnswer = true;
    return { record: events.length > 0 ? record : undefined, replayed: false, seen };
  }

  private headerFor(intent: Intent, now: number): RecordHeader {
    const { streams, key, provenance } = intent;
    const { caller, actor, cause, reference, tags, once, traceparent } = provenance;
    // A stream's times never go back, whatever the clock does.
    let time = isoTimeOf(now);
    for (const stream of streams) time = laterOf(time, this.scene.stream(stream).time);
    time = laterOf(time, this.records.at(-1)?.time ?? time);
    const commandId = key?.commandId ?? null;
    const catalogVersion = this.scene.catalog.version;
    return {
      schemaVersion: SCHEMA_VERSION,
      home: streams[0],
      commandId,
      time,
      catalogVersion,
      zone: intent.zoneIn?.(this.scene),
      caller,
      actor,
      cause,
      reference,
      tags,
      once,
      traceparent,
    } satisfies RecordHeader & Record<keyof RecordHeader, unknown>;
  }
}

function laterOf(time: string, last: string): string {
  return last > time ? last : time;
}

let lastTime = { ms: NaN, iso: '' };

/** Under load most commands share their millisecond, and formatting one costs a thirtieth of a command. */
function isoTimeOf(ms: number): string {
  if (ms !== lastTime.ms) lastTime = { ms, iso: new Date(ms).toISOString() };
  return lastTime.iso;
}
