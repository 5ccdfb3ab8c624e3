import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Caller, Keyring, Role } from '../api-keys';
import { Problem } from '../problem';
import { problemReply } from '../reply';
import { send } from './exchange';
import type { Readiness } from './readiness';

export const ACCESS = {
  public: null,
  read: ['backend', 'analyst', 'ops'],
  command: ['backend', 'ops'],
  audit: ['analyst', 'ops'],
  ops: ['ops'],
} as const satisfies Record<string, readonly Role[] | null>;

export type Access = keyof typeof ACCESS;

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller;
  }
}

const DOCUMENTATION = /^\/(openapi\.json$|docs($|\/))/;

/** A hook rather than a Nest guard, so that a stranger's body is never even read. */
export function guardRoutes(fastify: FastifyInstance, keyring: Keyring, readiness: Readiness): void {
  fastify.decorateRequest('caller');
  fastify.addHook('onRequest', (request, response, done) => {
    const problem = refusal(request, keyring, readiness);
    if (problem) send(response, problemReply(problem));
    else done();
  });
}

function refusal(request: FastifyRequest, keyring: Keyring, readiness: Readiness): Problem | undefined {
  const { url, config } = request.routeOptions;
  // A route that declares nothing is for ops alone. No route at all gets its 404 once the caller is known.
  const undeclared = url === undefined ? 'read' : DOCUMENTATION.test(url) ? 'public' : 'ops';
  const access = config.access ?? undeclared;
  if (access === 'public') return undefined;

  const secret = secretOf(request);
  const caller = secret === undefined ? undefined : keyring.callerWith(secret);
  if (!caller) {
    const why =
      secret === undefined ? 'Send the header "Authorization: Bearer <secret>".' : 'The key is not known.';
    return new Problem('unauthorized', why);
  }
  request.caller = caller;
  return refusesRole(caller, access) ?? (config.isAlwaysOpen ? undefined : readiness.refusal);
}

export function hasKnownKey(request: FastifyRequest, keyring: Keyring): boolean {
  const secret = secretOf(request);
  return secret !== undefined && keyring.callerWith(secret) !== undefined;
}

function secretOf({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
}

export function refusesRole({ role }: Caller, access: Exclude<Access, 'public'>): Problem | undefined {
  const roles: readonly Role[] = ACCESS[access];
  if (roles.includes(role)) return undefined;
  return new Problem('forbidden', `This needs the role ${roles.join(' or ')}, and the key has ${role}.`);
}
