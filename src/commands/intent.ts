import type { DomainEvent } from '../domain/aggregate';
import type { Summary } from '../domain/inventory/decide';
import type { CommandRecord, Provenance, RecordHeader } from '../log/record';
import type { StreamId } from '../log/streams';
import type { Scene } from '../state/scene';

export interface Decision {
  /** With none, nothing is stored. */
  readonly events: readonly DomainEvent[];
  readonly summary?: Summary;
}

export interface Occasion {
  readonly scene: Scene;
  readonly header: RecordHeader;
  /** For an intent that `needsTimeToPass`, how far the header's time is ahead of a clock that was set back. */
  readonly leadMs: number;
  readonly newId: () => string;
  /** The earlier commands that have its `once` token, or any that it `recalls`. */
  readonly known: ReadonlyMap<string, CommandRecord>;
}

/** A command as the transact loop sees it. */
export interface Intent<Seen = unknown> {
  /** The streams that it may write, the addressed one first. None may change before it commits. */
  readonly streams: readonly [StreamId, ...StreamId[]];
  /** Streams that it only looks at, for reach or weight. */
  readonly consults?: readonly StreamId[];
  /** Tokens to look up besides its key and `once`, each in one of its `streams`. */
  readonly recalls?: readonly (readonly [StreamId, string])[];
  readonly provenance: Provenance;
  readonly key?: { readonly commandId: string; readonly requestHash: string };
  readonly dryRun?: boolean;
  /** Under overload it is refused before others. */
  readonly isShedFirst?: boolean;
  /** If the clock is set back, its stream's time goes on. For other commands that stands still. */
  readonly needsTimeToPass?: boolean;
  /** What it holds in memory while it waits. */
  readonly bytes: number;
  /** Where in the game it happens, for audits. */
  zoneIn?(scene: Scene): string | undefined;
  /** May run more than once, and must leave the scene as it was. May throw a Problem. */
  decide(occasion: Occasion): Decision;
  /** Looks at the state as this command leaves it, before the next changes it. */
  observe?(scene: Scene): Seen;
}

export interface Transacted<Seen = unknown> {
  /** Undefined if the decision had no events. */
  readonly record: CommandRecord | undefined;
  readonly replayed: boolean;
  /** Undefined for a repeat or a rejection. */
  readonly seen?: Seen;
}

/** Is told what the transact loop does, and must not throw. */
export interface Observer {
  settled(intent: Intent, outcome: Transacted | Error, ms: number): void;
  conflicted(): void;
  /** A command got a later time than the clock shows, since a stream's times never go back. */
  clockWasBehind?(ms: number): void;
}

/** Where time and chance come from, so that tests can supply their own. */
export interface Environment {
  now(): number;
  newId(): string;
  /** Waits for a random time of up to `maxMs`. */
  backOff(maxMs: number): Promise<void>;
}
