import { hash, randomBytes } from 'node:crypto';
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

/** Finds callers by a hash of their secret, so the time taken reveals nothing about any secret. */
export class Keyring {
  private readonly callers: Map<string, Caller>;

  constructor(keys: readonly ApiKey[]) {
    this.callers = new Map(keys.map(({ name, role, secret }) => [hash('sha256', secret), { name, role }]));
  }

  callerWith(secret: string): Caller | undefined {
    return this.callers.get(hash('sha256', secret));
  }
}
