import { Problem, type ProblemKind } from '../problem';

/** What a thread or child process can tell the one that started it. */
export interface Listener {
  warn(message: string): void;
  /** Its file cannot be trusted, and it cannot replace that itself. */
  damaged?(fault: string): void;
  /** It has met events that this release cannot read. */
  outdated?(why: string): void;
  progress(step: string, done: number, total?: number): void;
}

export const STOP = 'stop';

interface SentProblem {
  readonly kind: ProblemKind;
  readonly detail: string;
  readonly extra: object;
}

/** A message keeps an error's text and stack, but not its class or fields. */
export function packError(error: unknown): unknown {
  if (!(error instanceof Problem)) return error;
  return { kind: error.kind, detail: error.message, extra: error.extra } satisfies SentProblem;
}

export function unpackError(sent: unknown): unknown {
  if (!Object.hasOwn(sent as object, 'detail')) return sent;
  const { kind, detail, extra } = sent as SentProblem;
  return new Problem(kind, detail, extra);
}
