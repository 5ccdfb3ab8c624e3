import { hash } from 'node:crypto';
import type { Caller } from '../api-keys';
import { canonicalJson, isJsonObject } from '../domain/json';
import { LIMITS } from '../limits';
import { Problem } from '../problem';
import { API_VERSION } from '../reply';
import { Optional, type Shape } from '../validation/field';
import { parse } from '../validation/parse';
import { oneOf } from '../validation/types';
import type { Union } from '../validation/union';
import type { Intent } from './intent';

export class Versioned {
  @Optional(oneOf(API_VERSION)) schemaVersion?: number;
}

/** What a route knows about a command besides its body. */
export interface Envelope {
  /** The inventory or player in the path. */
  readonly subjectId: string;
  readonly caller: Caller;
  readonly commandId?: string;
  readonly dryRun?: boolean;
  readonly traceparent?: string;
}

/** The version comes first, since a body of another version would only give confusing mistakes. */
export function parseRequest<T extends Versioned>(shape: Shape<T> | Union, body: unknown): T {
  if (isJsonObject(body)) checkSchemaVersion(body.schemaVersion);
  return parse(shape, body);
}

export function checkSchemaVersion(version: unknown): void {
  if (typeof version !== 'number' || version === API_VERSION) return;
  throw new Problem(
    'unsupported_schema_version',
    `This service speaks schemaVersion ${API_VERSION}, not ${version}.`,
  );
}

const TRACEPARENT = /^(?!ff)[\da-f]{2}-(?!0{32})[\da-f]{32}-(?!0{16})[\da-f]{16}-[\da-f]{2}$/;

/** One that is not valid is ignored, as W3C Trace Context asks. */
export function traceparentIn(given: unknown): string | undefined {
  return typeof given === 'string' && TRACEPARENT.test(given) ? given : undefined;
}

/** A request's size and identity. Key order, white space and a stated schema version make no difference. */
export function fingerprint(
  { commandId, dryRun }: Envelope,
  kind: string,
  { schemaVersion, ...request }: Versioned,
): Pick<Intent, 'key' | 'bytes' | 'dryRun'> {
  const text = canonicalJson(request);
  const bytes = Buffer.byteLength(text);
  if (bytes > LIMITS.commandBytes) {
    throw new Problem('too_large', `The command is ${bytes} bytes; the limit is ${LIMITS.commandBytes}.`);
  }
  if (commandId === undefined) return { bytes, dryRun };
  return {
    bytes,
    dryRun,
    key: { commandId, requestHash: hash('sha256', kind + text, 'base64url').slice(0, 22) },
  };
}
