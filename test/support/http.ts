import { randomUUID } from 'node:crypto';
import { request } from 'node:http';

export const SECRETS = {
  backend: 'backend-secret-for-tests-only',
  analyst: 'analyst-secret-for-tests-only',
  ops: 'operator-secret-for-tests-only',
};

export const API_KEYS = Object.entries(SECRETS)
  .map(([role, secret]) => `${role}-key:${role}:${secret}`)
  .join(',');

export const inventoryPath = (id) => `/game/inventories/${encodeURIComponent(id)}`;
export const playerPath = (id) => `/game/players/${encodeURIComponent(id)}`;

/** A game backend's view of a running service. Every call resolves to `{ status, headers, body }`. */
export class Api {
  constructor(public url) {}

  /** A body that is text or bytes goes as it is. `as` is a role, or null for no key. */
  send(method, path, { body = undefined, as = 'ops', headers = {} } = {}) {
    const payload = typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body);
    const all = {
      ...(as && { authorization: `Bearer ${SECRETS[as]}` }),
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...headers,
    };
    return new Promise((resolve, reject) => {
      const sent = request(this.url, { method, path, headers: all }, (response) => {
        response.toArray().then((chunks) => {
          const text = Buffer.concat(chunks).toString();
          const isJson = response.headers['content-type']?.includes('json');
          resolve({
            status: response.statusCode,
            headers: response.headers,
            body: isJson ? JSON.parse(text) : text,
          });
        }, reject);
      });
      sent.on('error', reject).end(payload);
    });
  }

  get(path, options = {}) {
    return this.send('GET', path, options);
  }

  create(id, type = 'player', more = {}) {
    return this.send('PUT', inventoryPath(id), { body: { type, ...more }, as: 'backend' });
  }

  /** `command` is a whole body, or just its list of operations. A key of null sends none. */
  command(id, command, { key = randomUUID(), query = '', as = 'backend' } = {}) {
    const body = Array.isArray(command) ? { operations: command } : command;
    const headers = key === null ? {} : { 'idempotency-key': key };
    return this.send('POST', `${inventoryPath(id)}/commands${query}`, { body, as, headers });
  }

  /** The body of a read that must succeed. */
  async inventory(id) {
    const { status, body } = await this.get(inventoryPath(id));
    if (status !== 200) throw new Error(`Reading "${id}" answered ${status}: ${body.detail}`);
    return body;
  }

  async quantity(id, itemId) {
    const { stacks } = await this.inventory(id);
    return stacks.reduce((sum, stack) => sum + (stack.itemId === itemId ? stack.quantity : 0), 0);
  }

  teleport(id, body, headers = {}) {
    return this.send('POST', `${playerPath(id)}/teleport`, { body, as: 'backend', headers });
  }

  move(id, body, headers = {}) {
    return this.send('POST', `${playerPath(id)}/move`, { body, as: 'backend', headers });
  }

  publish(catalog, query = '?retire=true') {
    return this.send('PUT', `/catalog${query}`, { body: catalog });
  }
}
