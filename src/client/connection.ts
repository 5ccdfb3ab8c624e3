import { errorOf, StowageError, type Answer } from './error';
import { newKey, withKeyIfMovement } from './keys';
import { backOffMs, pause, TimeLimit, type Patience } from './patience';
import { ROUTES } from './schema';
import type { Entry, OperationId, ProblemDocument } from './types';
import { courier } from './wire';

export interface CallOptions extends Partial<Patience> {
  readonly signal?: AbortSignal;
  readonly headers?: Record<string, string | undefined>;
  /** W3C Trace Context. It is kept with a command's events. */
  readonly traceparent?: string;
}

export interface Call {
  readonly operation: OperationId;
  /** Of the path and the query, and the `body`. */
  readonly parameters: object;
  readonly options: CallOptions;
}

interface Outgoing extends RequestInit {
  readonly headers: Headers;
  readonly body: string | undefined;
  readonly signal?: AbortSignal;
}

/** As much of a `Response` as it takes to read JSON. */
interface Incoming extends Pick<Response, 'ok' | 'status' | 'json'> {
  readonly headers: Pick<Headers, 'get'>;
  readonly body: { cancel(): unknown } | null;
}

/** Carries one request, as `fetch` does. */
export type Courier<Result = Incoming> = (url: URL, request: Outgoing) => Promise<Result>;

/** Sends requests that are safe to repeat, and repeats them unchanged while the outcome is unknown. */
export class Connection {
  private readonly base: string;
  /** Hidden at run time too, so that logging a client does not log its key. */
  readonly #secret: string;

  constructor(
    url: string,
    secret: string,
    readonly patience: Patience,
  ) {
    if (!URL.canParse(url) || !/^https?:\/\/[^#]*$/i.test(url))
      throw new RangeError('url must be one such as http://127.0.0.1:3000.');
    // As read from a file, it ends in a line break.
    this.#secret = secret.trim();
    if (!/^[!-~]+$/.test(this.#secret)) throw new RangeError('apiKey must be visible ASCII characters.');
    this.base = new URL(url).href.replace(/\/$/, '');
  }

  get authorization(): string {
    return `Bearer ${this.#secret}`;
  }

  urlOf(operation: OperationId, { body, ...given }: Record<string, unknown> = {}): URL {
    const left = new Map(Object.entries(given) as [string, string | undefined][]);
    const path = ROUTES[operation][1].replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = left.get(name) ?? '';
      // A URL would drop such a segment, and so reach another route.
      if (/^\.{0,2}$/.test(value)) throw new RangeError(`${name} must not be "${value}".`);
      left.delete(name);
      return encodeURIComponent(value);
    });
    const url = new URL(this.base + path);
    // An empty filter is sent, and refused: leaving it out would match everything.
    for (const [name, value] of left) if (value !== undefined) url.searchParams.set(name, value);
    return url;
  }

  /** Resolves to any answer of the service's but 503. */
  send(call: Call): Promise<Answer> {
    return this.exchange(call, courier, async (response) => {
      const { ok, status, headers } = response;
      const body = await jsonOf(response, ok ? 'application/json' : 'application/problem+json');
      return { status, body, replayed: headers.get('idempotent-replayed') !== null };
    });
  }

  /** Resolves once a stream of this kind begins. From then on, only `signal` ends it. */
  async open(call: Call, isExpected: (headers: Headers) => boolean): Promise<Response> {
    const answer = await this.exchange(call, fetch, async (response) => {
      const { ok, status, headers } = response;
      if (ok && isExpected(headers)) return { status, body: response };
      return { status, body: await jsonOf(response, 'application/problem+json') };
    });
    if (answer.status < 400) return answer.body as Response;
    throw errorOf(answer);
  }

  private async exchange<Result extends Incoming>(
    call: Call,
    carry: Courier<Result>,
    read: (response: Result) => Promise<Answer>,
  ): Promise<Answer> {
    const {
      signal,
      deadlineMs = this.patience.deadlineMs,
      maxAttempts = this.patience.maxAttempts,
    } = call.options;
    const [url, request] = this.requestOf(call);
    const end = performance.now() + deadlineMs;
    for (let attempts = 1; ; attempts++) {
      const limit = new TimeLimit(
        Math.min(end - performance.now(), call.options.resendAfterMs ?? Infinity),
        signal,
      );
      let retryAfterMs = 0;
      const answer = await carry(url, { signal: limit.signal, ...request })
        .then((response) => {
          retryAfterMs = 1000 * (Number(response.headers.get('retry-after')) || 0);
          return read(response);
        })
        .catch((error: unknown) => reasonOf(limit.signal.reason ?? error));
      if (typeof answer !== 'string' && answer.body instanceof Response)
        return { status: answer.status, body: releasingAtEnd(answer.body, limit) };
      limit.release();
      if (typeof answer !== 'string' && answer.status !== 503) return { wasResent: attempts > 1, ...answer };

      const wait = retryAfterMs + backOffMs(attempts);
      const isOver = attempts >= maxAttempts || performance.now() + wait >= end;
      if (!isOver) await pause(wait, signal);
      if (!isOver && !signal?.aborted) continue;
      const problem = typeof answer === 'string' ? undefined : (answer.body as ProblemDocument);
      throw new StowageError(
        `No answer from Stowage at ${url.origin}: ${problem?.detail ?? (answer as string)}`,
        problem,
      );
    }
  }

  /** The service takes movement without a key, and would then apply it at every attempt. */
  private requestOf({ operation, parameters, options }: Call): [URL, Outgoing] {
    let { body } = parameters as { body?: object };
    if (operation === 'runBatch')
      body = { ...body, commands: (body as { commands: Entry[] }).commands.map(withKeyIfMovement) };
    const given = {
      authorization: this.authorization,
      'content-type': 'application/json',
      traceparent: options.traceparent,
      'idempotency-key': operation === 'move' || operation === 'teleport' ? newKey() : undefined,
      ...options.headers,
    };
    const headers = new Headers(
      Object.entries(given).filter((header): header is [string, string] => header[1] !== undefined),
    );
    const request = {
      method: ROUTES[operation][0],
      headers,
      body: JSON.stringify(body),
      redirect: 'error' as const,
    };
    return [this.urlOf(operation, { ...parameters }), request];
  }
}

/** A stream must hear of an abort until it is read to its end, fails or is cancelled. */
function releasingAtEnd(response: Response, limit: TimeLimit): Response {
  limit.reset(Infinity);
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const release = (): void => limit.release();
  (response.body ?? new Blob([]).stream()).pipeTo(writable).then(release, release);
  return new Response(readable, response);
}

/** A gateway's own error page says nothing about the outcome. */
async function jsonOf(response: Incoming, expectedType: string): Promise<unknown> {
  if (response.headers.get('content-type')?.startsWith(expectedType)) return response.json();
  await response.body?.cancel();
  throw new Error(`something else answered, with status ${response.status}`);
}

function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? error.cause.message : error.message;
}
