import { Logger } from '@nestjs/common';
import { Counter, Histogram, type Registry } from 'prom-client';
import type { Intent, Observer, Transacted } from '../commands/intent';
import { isRejection } from '../domain/aggregate';
import type { Verdict } from '../domain/rejection';
import { LogUnavailable } from '../log/event-log';
import { CATALOG_STREAM, isInventoryStream } from '../log/streams';
import { Problem } from '../problem';

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];
const CLOCK_WARNING_EVERY_MS = 60_000;
const COUNTS = [1, 2, 4, 8, 16, 32, 64, 128, 256, 1024];

/** Counts what goes through the transact loop. Every label has a fixed set of values. */
export class CommandMetrics implements Observer {
  private clockWarnedAt = -Infinity;
  private readonly logger = new Logger('Stowage');
  private readonly commands: Counter;
  private readonly duration: Histogram;
  private readonly conflicts: Counter;
  private readonly flushSize: Histogram;

  constructor(registry: Registry) {
    const registers = [registry];
    this.commands = new Counter({
      name: 'stowage_commands_total',
      help: 'Well-formed commands, by outcome: accepted, rejected, replayed, dry_run or failed.',
      labelNames: ['kind', 'outcome', 'reason'],
      registers,
    });
    this.duration = new Histogram({
      name: 'stowage_command_duration_seconds',
      help: 'From joining the queue to having a durable answer.',
      labelNames: ['kind'],
      buckets: SECONDS,
      registers,
    });
    this.conflicts = new Counter({
      name: 'stowage_conflicts_total',
      help: 'Commits that were decided again because another instance wrote first.',
      registers,
    });
    this.flushSize = new Histogram({
      name: 'stowage_flush_commits',
      help: 'Commits in each flush of the embedded log.',
      buckets: COUNTS,
      registers,
    });
  }

  settled(
    { streams: [stream], provenance, key, dryRun }: Intent,
    result: Transacted | Error,
    ms: number,
  ): void {
    const kind = isInventoryStream(stream) ? 'inventory' : stream === CATALOG_STREAM ? 'catalog' : 'move';
    const [outcome, reason] = dryRun ? ['dry_run', ''] : outcomeOf(result);
    this.commands.inc({ kind, outcome, reason });
    this.duration.observe({ kind }, ms / 1000);
    const { traceparent, caller } = provenance;
    if (traceparent !== undefined && (outcome === 'failed' || isSampled(traceparent))) {
      const commandId = key?.commandId;
      this.logger.log({
        traceparent,
        stream,
        commandId,
        caller,
        outcome,
        reason: reason || undefined,
        ms: Math.round(ms),
      });
    }
  }

  conflicted(): void {
    this.conflicts.inc();
  }

  clockWasBehind(ms: number): void {
    if (performance.now() - this.clockWarnedAt < CLOCK_WARNING_EVERY_MS) return;
    this.clockWarnedAt = performance.now();
    this.logger.warn(
      `The clock is ${Math.round(ms / 1000)} s behind the log. Until it catches up, inventories keep their last time, players go on from theirs, and moves that seem too fast or stale get 503.`,
    );
  }

  flushed(commits: number): void {
    this.flushSize.observe(commits);
  }
}

function outcomeOf(result: Transacted | Error): [outcome: string, reason: string] {
  if (!('replayed' in result)) {
    return [
      'failed',
      result instanceof Problem ? result.kind : result instanceof LogUnavailable ? 'unavailable' : 'internal',
    ];
  }
  if (result.replayed) return ['replayed', ''];
  const event = result.record?.events[0];
  return event && isRejection(event) ? ['rejected', (event.data as Verdict).reasonCode] : ['accepted', ''];
}

function isSampled(traceparent: string): boolean {
  return Number.parseInt(traceparent.slice(-2), 16) % 2 === 1;
}
