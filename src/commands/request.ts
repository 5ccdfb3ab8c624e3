import { hash } from 'node:crypto';
import type { Caller } from '../api-keys';
import { canonicalJson, isJsonObject } from '../domain/json';
import { LIMITS } from '../limits';
import { Problem } from '../problem';
import { API_VERSION } from '../reply';
import { Optional, type Shape } from '../validation/field';
import { parse } from '../validation/parse';
import { oneOf } from '../validation/types';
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
}

/** The version comes first, since a body of another version would only give confusing mistakes. */
export function parseRequest<T extends Versioned>(shape: Shape<T>, body: unknown): T {
  if (isJsonObject(body) && typeof body.schemaVersion === 'number' && body.schemaVersion !== API_VERSION) {
    const detail = `This service speaks schemaVersion ${API_VERSION}, not ${body.schemaVersion}.`;
    throw new Problem('unsupported_schema_version', detail);
  }
  return parse(shape, body);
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
