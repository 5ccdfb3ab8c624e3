import { setTimeout } from 'node:timers/promises';

const ATTEMPTS = 5;
const FIRST_WAIT_MS = 200;

export interface Request {
  readonly method: 'GET' | 'POST' | 'PUT';
  readonly path: string;
  readonly query?: Record<string, string | boolean | undefined>;
  readonly headers?: Record<string, string>;
  readonly body?: unknown;
}

/** The parts of a problem document that callers act on. */
export interface ProblemBody {
  readonly detail: string;
  readonly reasonCode?: string;
  readonly details?: Record<string, unknown>;
}

export type Answer<Body> =
  | { readonly ok: true; readonly status: number; readonly body: Body }
  | { readonly ok: false; readonly status: number; readonly body: ProblemBody };

/** The service could not be reached, or would not take the caller's key. */
export class ConnectionError extends Error {}

/** Sends requests that are safe to repeat, and repeats them unchanged while the outcome is unknown. */
export class Connection {
  constructor(
    private readonly url: string,
    private readonly secret: string,
  ) {}

  async send<Body>(request: Request): Promise<Answer<Body>> {
    for (let attempt = 1; ; attempt++) {
      const answer = await this.sendOnce<Body>(request).catch(reasonOf);
      if (typeof answer !== 'string' && answer.status !== 503) {
        if (!answer.ok && [401, 403].includes(answer.status)) throw new ConnectionError(answer.body.detail);
        return answer;
      }
      if (attempt === ATTEMPTS) {
        const why = typeof answer === 'string' ? answer : (answer.body as ProblemBody).detail;
        throw new ConnectionError(`No answer from Stowage at ${new URL(this.url).origin}: ${why}`);
      }
      await setTimeout(FIRST_WAIT_MS * 2 ** (attempt - 1));
    }
  }

  private async sendOnce<Body>({ method, path, query = {}, headers, body }: Request): Promise<Answer<Body>> {
    const url = new URL(this.url.replace(/\/$/, '') + path);
    for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, String(value));
    const response = await fetch(url, {
      method,
      headers: { authorization: `Bearer ${this.secret}`, 'content-type': 'application/json', ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const { ok, status } = response;
    // A gateway's own error page says nothing about the outcome.
    const expectedType = ok ? 'application/json' : 'application/problem+json';
    const text = await response.text();
    if (!response.headers.get('content-type')?.startsWith(expectedType)) {
      throw new Error(`something else answered, with status ${status}`);
    }
    return { ok, status, body: JSON.parse(text) as unknown } as Answer<Body>;
  }
}

function reasonOf(error: Error): string {
  return error.cause instanceof Error ? error.cause.message : error.message;
}
