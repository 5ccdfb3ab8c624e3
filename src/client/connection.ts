import { setTimeout } from 'node:timers/promises';

const ATTEMPTS = 5;
const FIRST_WAIT_MS = 200;
const MAX_PAGE_ITEMS = 1000;

export type Query = Record<string, string | number | boolean | undefined>;

export interface Request {
  /** By default, GET. */
  readonly method?: 'GET' | 'POST' | 'PUT';
  readonly path: string;
  readonly query?: Query;
  readonly headers?: Record<string, string>;
  readonly body?: unknown;
}

/** The parts of a problem document that callers act on. */
export interface ProblemBody {
  readonly detail: string;
  readonly reasonCode?: string;
  readonly operationIndex?: number;
  readonly details?: Record<string, unknown>;
}

export type Answer<Body> =
  | { readonly ok: true; readonly status: number; readonly body: Body }
  | { readonly ok: false; readonly status: number; readonly body: ProblemBody };

export interface Page<Item> {
  readonly items: Item[];
  readonly next: string | null;
  readonly resume?: string;
  readonly isCurrent?: boolean;
}

/** The service could not be reached, or would not do what was asked. */
export class ConnectionError extends Error {
  constructor(
    message: string,
    /** Whether the same request may work later. */
    readonly isPassing = false,
  ) {
    super(message);
  }
}

/** Sends requests that are safe to repeat, and repeats them unchanged while the outcome is unknown. */
export class Connection {
  constructor(
    private readonly url: string,
    private readonly secret: string,
  ) {}

  send<Body>(request: Request): Promise<Answer<Body>> {
    return this.exchange(request, async (response) => (await jsonOf(response, 'application/json')) as Body);
  }

  /** The body of an answer that must be a success. */
  async expect<Body>(request: Request): Promise<Body> {
    return succeeded(await this.send<Body>(request));
  }

  async download(request: Request): Promise<{ headers: Headers; body: AsyncIterable<Uint8Array> }> {
    const answer = await this.exchange(request, ({ headers, body, status }) => {
      if (!body || !headers.has('content-disposition')) throw somethingElse(status);
      return Promise.resolve({ headers, body });
    });
    return succeeded(answer);
  }

  async *pages<Item>(request: Request, start?: string, limit = MAX_PAGE_ITEMS): AsyncGenerator<Page<Item>> {
    for (let cursor: string | undefined | null = start; cursor !== null;) {
      const page: Page<Item> = await this.expect({ ...request, query: { ...request.query, limit, cursor } });
      yield page;
      cursor = page.next;
    }
  }

  /** The start of a list, however many pages that takes. */
  async first<Item>(
    request: Request,
    count: number,
  ): Promise<Omit<Page<Item>, 'next'> & { hasMore: boolean }> {
    let last: Page<Item> = { items: [], next: null };
    const items: Item[] = [];
    for await (last of this.pages<Item>(request, undefined, Math.min(count + 1, MAX_PAGE_ITEMS))) {
      if (items.push(...last.items) > count) break;
    }
    return { ...last, items: items.slice(0, count), hasMore: items.length > count };
  }

  private async exchange<Body>(
    request: Request,
    read: (response: Response) => Promise<Body>,
  ): Promise<Answer<Body>> {
    for (let attempt = 1; ; attempt++) {
      const answer = await this.fetch(request)
        .then(async (response) => {
          const { ok, status } = response;
          return {
            ok,
            status,
            body: await (ok ? read(response) : jsonOf(response, 'application/problem+json')),
          } as Answer<Body>;
        })
        .catch(reasonOf);
      if (typeof answer !== 'string' && answer.status !== 503) {
        if (!answer.ok && [401, 403].includes(answer.status)) throw new ConnectionError(answer.body.detail);
        return answer;
      }
      if (attempt === ATTEMPTS) {
        const why = typeof answer === 'string' ? answer : (answer.body as ProblemBody).detail;
        throw new ConnectionError(`No answer from Stowage at ${new URL(this.url).origin}: ${why}`, true);
      }
      await setTimeout(FIRST_WAIT_MS * 2 ** (attempt - 1));
    }
  }

  private fetch({ method, path, query = {}, headers, body }: Request): Promise<Response> {
    const url = new URL(this.url.replace(/\/$/, '') + path);
    for (const [name, value] of Object.entries(query)) {
      // An empty filter is sent, and refused: leaving it out would match everything.
      if (value !== undefined && value !== false) url.searchParams.set(name, String(value));
    }
    return fetch(url, {
      method,
      headers: { authorization: `Bearer ${this.secret}`, 'content-type': 'application/json', ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
  }
}

function succeeded<Body>(answer: Answer<Body>): Body {
  if (answer.ok) return answer.body;
  throw new ConnectionError(answer.body.detail);
}

/** A gateway's own error page says nothing about the outcome. */
async function jsonOf(response: Response, expectedType: string): Promise<unknown> {
  const text = await response.text();
  if (!response.headers.get('content-type')?.startsWith(expectedType)) throw somethingElse(response.status);
  return JSON.parse(text);
}

function somethingElse(status: number): Error {
  return new Error(`something else answered, with status ${status}`);
}

function reasonOf(error: Error): string {
  return error.cause instanceof Error ? error.cause.message : error.message;
}
