import { formatPath, type Mistake } from './domain/mistake';

const PROBLEMS = {
  malformed: [400, 'The request is malformed'],
  unauthorized: [401, 'An API key is needed'],
  forbidden: [403, 'The key has the wrong role'],
  not_found: [404, 'Not found'],
  retirement_unconfirmed: [409, 'The catalog drops things'],
  job_running: [409, 'Another job is running'],
  foreign_cursor: [410, 'The cursor is from another log'],
  catalog_changed: [412, 'The catalog has another version'],
  too_large: [413, 'The request is too large'],
  unsupported_media_type: [415, 'The content type is not supported'],
  key_reused: [422, 'The idempotency key belongs to another command'],
  unsupported_schema_version: [426, 'The schema version is not supported'],
  internal: [500, 'Internal error'],
  unavailable: [503, 'The service cannot answer now'],
} as const;

export type ProblemKind = keyof typeof PROBLEMS;

/** A request that no rule got to judge. Nothing is stored for it, and it uses up no key. */
export class Problem extends Error {
  readonly status: number;
  readonly title: string;

  constructor(
    readonly kind: ProblemKind,
    detail: string,
    readonly extra: object = {},
  ) {
    super(detail);
    [this.status, this.title] = PROBLEMS[kind];
  }
}

export function malformed(mistakes: readonly Mistake[], whole = 'The body'): Problem {
  const errors = mistakes.map((mistake) => ({ ...mistake, path: formatPath(mistake.path) }));
  const first = errors.slice(0, 3).map(({ path, message }) => `${path || whole} ${message}`);
  const more = errors.length > first.length ? `; and ${errors.length - first.length} more` : '';
  return new Problem('malformed', `${first.join('; ')}${more}.`, { errors });
}

export function notFound(what: 'inventory' | 'player', id: string): Problem {
  const remedy = what === 'player' ? 'A teleport creates one.' : 'A PUT creates one.';
  return new Problem('not_found', `There is no ${what} "${id}". ${remedy}`);
}

/** A fault in how Stowage was set up or called, which its message alone explains. */
export class SetupError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
