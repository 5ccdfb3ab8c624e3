import type { FollowedCommit } from '../../log/event-log';
import type { Database } from '../../projections/telemetry/database';
import { BLOCK_POSITIONS, digestOf, type Block, type Digest } from '../../projections/telemetry/digest';
import { TelemetryProjection } from '../../projections/telemetry/telemetry-projection';
import type { Findings } from './report';

/** Projects the log again, as far as telemetry had got, and compares the two. */
export class TelemetryCheck {
  private constructor(
    private readonly found: Digest,
    private readonly scratch: Database,
    private readonly replica: TelemetryProjection,
    private readonly findings: Findings,
  ) {}

  static async begin(found: Digest, scratch: Database, findings: Findings): Promise<TelemetryCheck> {
    return new TelemetryCheck(found, scratch, await TelemetryProjection.open(scratch), findings);
  }

  private get isDone(): boolean {
    return this.replica.checkpoint === this.found.extent.checkpoint;
  }

  async add(commits: readonly FollowedCommit[]): Promise<void> {
    if (this.isDone) return;
    const last = commits.findIndex(({ position }) => position === this.found.extent.checkpoint);
    await this.replica.project(last < 0 ? commits : commits.slice(0, last + 1));
  }

  async finish(): Promise<void> {
    const { found, findings } = this;
    if (!this.isDone) {
      findings.add('telemetry', 'it has commits that the log lacks');
      return;
    }
    const due = await this.scratch.use(digestOf);
    if (found.extent.upTo !== due.extent.upTo) {
      findings.add(
        'telemetry',
        `it has counted ${found.extent.upTo} commands, where ${due.extent.upTo} are due`,
      );
    }
    const [has, needs] = [byName(found), byName(due)];
    for (const name of new Set([...has.keys(), ...needs.keys()])) {
      const [block, proper] = [has.get(name), needs.get(name)];
      if (block?.hash === proper?.hash) continue;
      const [rows, properRows] = [block?.rows ?? 0, proper?.rows ?? 0];
      const how =
        rows === properRows ? 'differs from a replay' : `has ${rows} rows, where ${properRows} are due`;
      findings.add('telemetry', `${name} ${how}`);
    }
  }
}

function byName({ blocks }: Digest): Map<string, Block> {
  return new Map(
    blocks.map((block) => [
      `table ${block.table}, at positions ${block.start} to ${block.start + BLOCK_POSITIONS - 1},`,
      block,
    ]),
  );
}
