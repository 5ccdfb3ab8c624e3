import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { accepted } from '../api/helpers';
import { onCleanup } from './cleanup';
import { SECRETS } from './http';
import { until } from './until';

export const command = (inventoryId, operations, more = {}) => ({
  kind: 'inventory',
  inventoryId,
  commandId: randomUUID(),
  operations,
  ...more,
});
export const create = (inventoryId, type = 'adventurer', more = {}) => ({
  kind: 'create',
  inventoryId,
  type,
  ...more,
});
export const move = (playerId, target, more = {}) => ({ kind: 'move', playerId, target, ...more });
export const teleport = (playerId, target, more = {}) => ({ kind: 'teleport', playerId, target, ...more });
export const open = (inventoryId, container, more = {}) => ({
  kind: 'open',
  inventoryId,
  container,
  ...more,
});

export function postBatch(api, body, options = {}) {
  return api.send('POST', '/game/batch', { body, as: 'backend', ...options });
}

/** Rejects with `{ status, body }` if the socket is refused. `closed` resolves to the close code. */
export async function openSocket(api, { as = 'backend', query = '?schemaVersion=1', headers = {} } = {}) {
  const socket = new WebSocket(`${api.url}/game/socket${query}`, {
    headers: { ...(as && { authorization: `Bearer ${SECRETS[as]}` }), ...headers },
  });
  onCleanup(() => socket.terminate());
  const answers = [];
  socket.on('message', (frame) => answers.push(JSON.parse(frame))).on('error', () => undefined);
  const closed = new Promise((resolve) => socket.on('close', resolve));
  await new Promise((resolve, reject) => {
    once(socket, 'open').then(resolve, reject);
    socket.on('unexpected-response', async (_, response) =>
      reject({ status: response.statusCode, body: JSON.parse((await response.toArray()).join('')) }),
    );
  });
  const send = (entries) => entries.forEach((entry, ref) => socket.send(JSON.stringify({ ref, ...entry })));
  /** The next `count` answers, in the order of their refs. */
  const take = async (count) => {
    await until(() => answers.length >= count);
    return answers.splice(0, count).sort((a, b) => a.ref - b.ref);
  };
  return { socket, answers, closed, send, take };
}

/** Each sends entries without waiting, and resolves to their answers in the same order. */
export const CARRIERS = {
  batch: async (api, commands, options = {}) =>
    (await accepted(postBatch(api, { commands }, options))).results,
  socket: async (api, entries, options = {}) => {
    const { send, take } = await openSocket(api, options);
    send(entries);
    return take(entries.length);
  },
};
