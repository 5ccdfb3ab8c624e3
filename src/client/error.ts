import type { Outcome, ProblemDocument } from './types';

/** A request that no rule judged: it was refused as it stood, or got no answer. */
export class StowageError extends Error {
  override readonly name = 'StowageError';
  /** So that among the outcomes of a batch it reads as one that did not succeed. */
  readonly ok = false;
  readonly reasonCode = undefined;
  /** The idempotency key. If the outcome is unknown, send the command again with it. */
  key?: string;

  constructor(
    message: string,
    /** What the service last said, if it said anything. */
    readonly problem?: ProblemDocument,
  ) {
    super(message);
  }

  /** If false, nothing was stored. */
  get isOutcomeUnknown(): boolean {
    return (this.problem?.status ?? 500) >= 500;
  }
}

export interface Answer {
  readonly status: number;
  readonly body: unknown;
  readonly replayed?: boolean;
}

export function outcomeOf<Body>(
  { status, body, replayed = false }: Answer,
  key?: string,
): Outcome<Body> | StowageError {
  if (status < 400) return { ok: true, body: body as Body, replayed };
  const problem = body as ProblemDocument;
  const { reasonCode } = problem;
  if (reasonCode !== undefined) return { ok: false, reasonCode, body: { ...problem, reasonCode }, replayed };
  return Object.assign(new StowageError(problem.detail, problem), { key });
}
