import type { Outcome, ProblemDocument } from './types';

/** These come before the key is looked up, and can begin between two attempts. */
const REFUSALS_OF_THE_SENDER = [401, 403, 426];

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
    private readonly wasResent = false,
  ) {
    super(message);
  }

  under(key: string | undefined): this {
    this.key = key;
    return this;
  }

  /** If false, nothing was stored. */
  get isOutcomeUnknown(): boolean {
    const status = this.problem?.status ?? 500;
    return status >= 500 || (this.wasResent && REFUSALS_OF_THE_SENDER.includes(status));
  }
}

export interface Answer {
  readonly status: number;
  readonly body: unknown;
  readonly replayed?: boolean;
  /** Whether an earlier attempt may have been stored. */
  readonly wasResent?: boolean;
}

export function outcomeOf<Body>(answer: Answer, key?: string): Outcome<Body> | StowageError {
  const { status, body, replayed = false } = answer;
  if (status < 400) return { ok: true, body: body as Body, replayed };
  const problem = body as ProblemDocument;
  const { reasonCode } = problem;
  if (reasonCode !== undefined) return { ok: false, reasonCode, body: { ...problem, reasonCode }, replayed };
  return errorOf(answer).under(key);
}

export function errorOf({ body, wasResent }: Answer): StowageError {
  const problem = body as ProblemDocument;
  return new StowageError(problem.detail, problem, wasResent);
}
