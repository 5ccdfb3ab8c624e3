import { writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { onCleanup, scratchFolder } from '../support/cleanup';

export function fileWith(content, name = 'input') {
  const file = join(scratchFolder(), name);
  writeFileSync(file, content);
  return file;
}

/**
 * A gateway in front of the service. Each request gets through, and `relay(count, passOn, response)` then
 * decides what becomes of its answer, unless it was a dry run. Resolves to the gateway's URL.
 */
export async function gatewayTo(api, relay) {
  let count = 0;
  const server = createServer((incoming, response) => {
    const { method, url: path, headers } = incoming;
    const forwarded = request(api.url, { method, path, headers }, async (answer) => {
      const body = Buffer.concat(await answer.toArray());
      const passOn = () => response.writeHead(answer.statusCode, answer.headers).end(body);
      if (path.includes('dryRun=true')) passOn();
      else relay((count += 1), passOn, response);
    });
    incoming.toArray().then(
      (chunks) => forwarded.end(Buffer.concat(chunks)),
      () => forwarded.on('error', () => response.destroy()).destroy(),
    );
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onCleanup(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
