import type { FastifyReply, FastifyRequest } from 'fastify';
import { parseRequest, traceparentIn, type Envelope, type Versioned } from '../commands/request';
import { DEFAULT_PAGE_ITEMS, type Paging } from '../paging';
import { malformed, messageOf } from '../problem';
import type { Reply } from '../reply';
import { decodeUtf8, NOT_UTF8 } from '../utf8';
import type { Shape, ValueType } from '../validation/field';
import { ID, KEY } from '../validation/types';

// Between Fastify's request and reply on one side, and commands, queries and their answers on the other.

export const KEY_HEADER = 'Idempotency-Key';
export const JSON_TYPE = 'application/json; charset=utf-8';

function paramOf(request: FastifyRequest, name: string): string {
  return (request.params as Record<string, string>)[name] ?? '';
}

export function idOf(request: FastifyRequest, name = 'id'): string {
  return checked(ID, paramOf(request, name), name);
}

export function keyInPath(request: FastifyRequest): string {
  return checked(KEY, paramOf(request, 'key'), 'key');
}

/** Checked against the route's own shape before any handler runs. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it names the route's shape
export function queryOf<T extends object>(request: FastifyRequest): T {
  return request.query as T;
}

/** The filters of a list, and its page. */
export function listQueryOf<T extends Partial<Paging>>(
  request: FastifyRequest,
): [Omit<T, keyof Paging>, Paging] {
  const { limit = DEFAULT_PAGE_ITEMS, cursor, ...filters } = queryOf<T>(request);
  return [checkPeriod(filters), { limit, cursor }];
}

export function checkPeriod<T extends object>(filters: T): T {
  const { from, to } = filters as { from?: string; to?: string };
  if (from === undefined || to === undefined || from < to) return filters;
  throw malformed([{ path: ['to'], message: 'must be later than from' }]);
}

export function bytesOf(request: FastifyRequest): Buffer {
  return (request.body as Buffer | undefined) ?? Buffer.alloc(0);
}

export function jsonOf(request: FastifyRequest): unknown {
  return parseJson(bytesOf(request), 'The body');
}

export function parseJson(bytes: Buffer, whole: string): unknown {
  const text = decodeUtf8(bytes);
  if (text === undefined) throw malformed([{ path: [], message: NOT_UTF8 }], whole);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw malformed([{ path: [], message: `is not JSON: ${messageOf(error)}` }], whole);
  }
}

export function bodyOf<T extends Versioned>(request: FastifyRequest, shape: Shape<T>): T {
  return parseRequest(shape, jsonOf(request));
}

export function envelopeOf(
  request: FastifyRequest,
  key: 'required' | 'optional' | 'unused',
  dryRun = false,
): Envelope {
  const header = key === 'unused' ? undefined : (request.headers['idempotency-key'] as string | undefined);
  if (header === undefined && key === 'required')
    throw malformed([{ path: [KEY_HEADER], message: 'is required' }]);
  const commandId = header === undefined ? undefined : checked(KEY, unquote(header), KEY_HEADER);
  const { caller, traceparent } = senderOf(request);
  return { subjectId: idOf(request), caller, commandId, dryRun, traceparent };
}

export function senderOf({ caller, headers }: FastifyRequest): Pick<Envelope, 'caller' | 'traceparent'> {
  return { caller, traceparent: traceparentIn(headers.traceparent) };
}

function unquote(header: string): string {
  return /^"(.*)"$/.exec(header)?.[1]?.replace(/\\(["\\])/g, '$1') ?? header;
}

function checked(type: ValueType, value: string, place: string): string {
  const message = type.fault(value);
  if (message) throw malformed([{ path: [place], message }]);
  return value;
}

export function send(response: FastifyReply, { status, body, replayed, etag, json }: Reply): void {
  if (replayed) void response.header('idempotent-replayed', 'true');
  if (status === 401) void response.header('www-authenticate', 'Bearer');
  if (status === 503) void response.header('retry-after', '1');
  if (etag !== undefined) {
    void response.header('etag', etag);
    const known = response.request.headers['if-none-match'];
    if (known === '*' || known?.includes(etag)) return void response.code(304).send();
  }
  const type = status < 400 ? JSON_TYPE : 'application/problem+json; charset=utf-8';
  void response
    .code(status)
    .header('content-type', type)
    .send(json ?? JSON.stringify(body));
}

/** Aborts when the connection closes, or the answer has gone out. */
export function departureOf({ raw, request }: FastifyReply): AbortController {
  const departure = new AbortController();
  // An answer that is queued behind another never hears of the connection's end, so that is watched too.
  const { socket } = request.raw;
  const leave = (): void => {
    socket.off('close', leave);
    departure.abort();
  };
  socket.setMaxListeners(0).once('close', leave);
  raw.once('close', leave);
  if (socket.destroyed) leave();
  return departure;
}
