import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onCleanup } from '../cleanup';

const ADDRESS = /(?<=[/@])([^/@:,?]+):(\d+)(?=[/?,]|$)/;

/** The network between Stowage and one server, real or double, so that a test can cut it. */
export async function linkTo(connectionString) {
  const [, host, port] = ADDRESS.exec(connectionString);
  const sockets = new Set();
  let state = 'up';
  const proxy = createServer({ noDelay: true }, (client) => {
    if (state === 'down') return client.destroy();
    const server = connect({ host, port: Number(port), noDelay: true });
    for (const [from, to] of [
      [client, server],
      [server, client],
    ]) {
      sockets.add(from);
      from.on('data', (chunk) => state === 'up' && to.write(chunk));
      from.on('error', () => to.destroy());
      from.on('close', () => sockets.delete(from) && to.destroy());
    }
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const reset = (next) => {
    state = next;
    for (const socket of sockets) socket.destroy();
  };
  onCleanup(() => {
    reset('down');
    proxy.close();
  });
  return {
    store: connectionString.replace(ADDRESS, `${host}:${proxy.address().port}`),
    cut: () => reset('down'),
    /** Connections stay open, and nothing gets through. */
    silence: () => (state = 'silent'),
    mend: () => reset('up'),
  };
}
