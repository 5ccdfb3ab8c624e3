import pLimit from 'p-limit';
import { LIMITS } from '../../limits';
import type { LogReader, Position } from '../../log/event-log';
import { foreignCursor, isLogTime, readCursor, writeCursor, type Page, type Paging } from '../../paging';
import { messageOf, Problem } from '../../problem';
import { PATIENCE_MS, type Follower } from '../follower';
import type { Database } from './database';
import { listCommands, listRepeatedReferences } from './questions/commands';
import { economy, holders } from './questions/economy';
import { exportPart } from './questions/export';
import { provenance } from './questions/provenance';
import { listRejections } from './questions/rejections';
import { search } from './questions/search';
import { summary } from './questions/summary';
import { suspects } from './questions/suspects';
import { whatIf } from './questions/what-if';
import type { Extent, TelemetryProjection } from './telemetry-projection';
import { View, type Findings, type Order } from './view';

const QUESTIONS = {
  rejections: listRejections,
  summary,
  commands: listCommands,
  references: listRepeatedReferences,
  suspects,
  whatIf,
  provenance,
  economy,
  holders,
  search,
  export: exportPart,
};

export type Question = keyof typeof QUESTIONS;
export type FiltersOf<Name extends Question> = Parameters<(typeof QUESTIONS)[Name]>[1];

export interface Answer extends Page {
  readonly asOf: string;
  /** False if telemetry lags, so that later commands are missing. */
  readonly isCurrent: boolean;
  /** Continues a list, oldest first, with what is committed later. */
  readonly resume?: string;
}

interface Bookmark {
  readonly after: number;
  /** Later pages see the log as the first did. */
  readonly pinned?: Pinned;
  /** Otherwise, how far the log reached when the list ended. */
  readonly checkpoint?: Position | null;
}

type Pinned = Extent & Pick<Answer, 'isCurrent'>;

/** Each takes one of Node's four I/O threads, and the projection needs one too. */
const QUESTIONS_AT_ONCE = 2;

/** Takes questions: waits for the log, checks cursors, and keeps the load bounded. */
export class Desk {
  private readonly open = new Map<string, AbortController>();
  private readonly queue = pLimit(QUESTIONS_AT_ONCE);

  constructor(
    private readonly database: Database,
    private readonly projection: TelemetryProjection,
    private readonly follower: Follower,
    private readonly log: LogReader,
  ) {}

  /** `id` is the asker's name for this question. */
  async ask(id: string, question: Question, filters: FiltersOf<Question>, paging: Paging): Promise<Answer> {
    const asking = new AbortController();
    this.open.set(id, asking);
    try {
      return await this.answer(question, filters, paging, asking.signal);
    } catch (error) {
      if (asking.signal.aborted) throw new Problem('unavailable', 'Nobody was waiting for the answer.');
      if (!messageOf(error).startsWith('Out of Memory Error')) throw error;
      throw new Problem(
        'unavailable',
        'The query needs more memory than is free. Try again, or narrow it with from and to.',
      );
    } finally {
      this.open.delete(id);
    }
  }

  cancel(id: string): void {
    this.open.get(id)?.abort();
  }

  private async answer(
    question: Question,
    filters: FiltersOf<Question>,
    { cursor, limit }: Paging,
    signal: AbortSignal,
  ): Promise<Answer> {
    const { order = question === 'export' ? 'oldest' : 'newest' } = filters as { order?: Order };
    // An export may go on in another format.
    const scopeIn = (way: Order): object => [question, { ...filters, format: undefined, order: way }];
    const bookmark = readCursor<Bookmark>(scopeIn(order), cursor, isBookmark);
    const pinned = await this.extentFor(bookmark);
    if (this.queue.pendingCount >= LIMITS.waitingQueries) {
      throw new Problem('unavailable', 'Too many queries are waiting. Try again.');
    }
    const window = { extent: pinned, limit, after: bookmark?.after, isFirstPage: !bookmark?.pinned };
    const answer = QUESTIONS[question] as (view: View, filters: object) => Promise<Findings>;
    const { after, isResumable, ...found } = await this.queue(() =>
      this.database.use(
        (connection) => answer(new View(connection, this.database.scratch, window), filters),
        signal,
      ),
    );
    const { asOf, isCurrent, checkpoint, upTo } = pinned;
    const next = after === undefined ? null : writeCursor(scopeIn(order), { after, pinned });
    const resume = isResumable ? writeCursor(scopeIn('oldest'), { after: upTo, checkpoint }) : undefined;
    return { asOf, isCurrent, ...found, next, resume };
  }

  private async extentFor({ pinned, checkpoint, after = 0 }: Partial<Bookmark> = {}): Promise<Pinned> {
    const witness = pinned?.checkpoint ?? checkpoint ?? null;
    if (witness !== null && !(await this.log.contains(witness))) throw foreignCursor();
    if (pinned && pinned.upTo <= this.projection.extent.upTo) return pinned;
    const { isCurrent, isBuilt } = await this.follower.catchUp(PATIENCE_MS);
    const { extent } = this.projection;
    if (isBuilt && extent.upTo >= (pinned?.upTo ?? after)) return pinned ?? { ...extent, isCurrent };
    if (isCurrent) throw foreignCursor();
    const reached = extent.upTo > 0 ? `, and has reached ${extent.asOf}` : '';
    throw new Problem('unavailable', `Telemetry is catching up with the log${reached}. Try again.`);
  }
}

function isBookmark({ after, pinned, checkpoint = null }: Partial<Record<keyof Bookmark, unknown>>): boolean {
  const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;
  const isPosition = (value: unknown): boolean => value === null || typeof value === 'string';
  if (!isCount(after) || !isPosition(checkpoint)) return false;
  if (pinned === undefined) return true;
  const extent = pinned as Record<keyof Pinned, unknown>;
  return isCount(extent.upTo) && isPosition(extent.checkpoint) && isLogTime(extent.asOf);
}
