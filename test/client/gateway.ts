import { connect, createServer } from 'node:net';
import { onCleanup } from '../support/cleanup';

/**
 * A gateway that passes bytes, so that it also carries feeds and sockets. `relay(chunk, line)` decides what becomes
 * of each piece of an answer; `line` has its `number`, from 1, and the `client` to write to. Resolves to its URL.
 */
export async function wireTo(api, relay) {
  const clients = new Set();
  const server = createServer((client) => {
    const line = { client, number: clients.add(client).size };
    const service = connect(new URL(api.url).port, '127.0.0.1');
    client.pipe(service);
    service.on('data', (chunk) => client.writable && relay(chunk, line));
    service.on('error', () => undefined).on('close', () => client.end());
    client.on('error', () => undefined).on('close', () => service.destroy());
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onCleanup(() => {
    server.close();
    for (const client of clients) client.destroy();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

export const isHead = (chunk) => chunk.toString('latin1').startsWith('HTTP/');

export function problem(status) {
  return { type: 'urn:stowage:problem:any', title: 'No', status, detail: `Refused with ${status}.` };
}

export function answerWith(response, status) {
  response
    .writeHead(status, { 'content-type': 'application/problem+json' })
    .end(JSON.stringify(problem(status)));
}
