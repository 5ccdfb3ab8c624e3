import { hash, randomBytes, timingSafeEqual } from 'node:crypto';
import { SetupError } from './problem';

export const ROLES = ['backend', 'analyst', 'ops'] as const;
export type Role = (typeof ROLES)[number];

export interface Caller {
  readonly name: string;
  readonly role: Role;
}

export interface ApiKey extends Caller {
  readonly secret: string;
}

const MIN_SECRET_LENGTH = 24;

export function newSecret(): string {
  return randomBytes(24).toString('hex');
}

export function secretFault(secret: string): string | undefined {
  if (secret.length < MIN_SECRET_LENGTH) return `has a secret shorter than ${MIN_SECRET_LENGTH} characters`;
  return /^[!-~]+$/.test(secret) ? undefined : 'has a secret with characters other than visible ASCII';
}

/** Messages name a key by its number: in a misordered entry, any part could be the secret. */
export function parseApiKeys(setting: string): ApiKey[] {
  const keys: ApiKey[] = [];
  for (const entry of setting.split(',')) {
    const refuse = (fault: string): SetupError =>
      new SetupError(`STOWAGE_API_KEYS: key ${keys.length + 1} ${fault}.`);
    const [, name, given, secret] = /^([^:\p{Cc}]{1,64}):([^:]*):(.*)$/su.exec(entry.trim()) ?? [];
    if (name === undefined || secret === undefined) throw refuse('is not of the form name:role:secret');
    const role = ROLES.find((known) => known === given);
    if (!role) throw refuse(`has a role other than ${ROLES.join(', ')}`);
    const fault = secretFault(secret);
    if (fault) throw refuse(fault);
    if (keys.some((key) => key.secret === secret)) throw refuse('repeats the secret of an earlier key');
    keys.push({ name, role, secret });
  }
  return keys;
}

/** Compares in constant time: digests, which all have one length, and always with every key. */
export class Keyring {
  private readonly entries: readonly { digest: Buffer; caller: Caller }[];

  constructor(keys: readonly ApiKey[]) {
    this.entries = keys.map(({ name, role, secret }) => ({
      digest: digestOf(secret),
      caller: { name, role },
    }));
  }

  callerWith(secret: string): Caller | undefined {
    const given = digestOf(secret);
    let found: Caller | undefined;
    for (const { digest, caller } of this.entries) if (timingSafeEqual(digest, given)) found = caller;
    return found;
  }
}

function digestOf(secret: string): Buffer {
  return hash('sha256', secret, 'buffer');
}
