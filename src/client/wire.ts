import { request as overHttp } from 'node:http';
import { request as overHttps } from 'node:https';
import { json } from 'node:stream/consumers';
import type { Courier } from './connection';

const OWN_HEADERS = { 'accept-encoding': 'identity', 'user-agent': 'stowage-client' };

/** Node's own `fetch` takes several times as long over a command as the service does. Bundlers put `browser.ts` here. */
export const courier: Courier = (url, { method, headers, body, signal }) =>
  new Promise((resolve, reject) => {
    const options = { method, headers: { ...OWN_HEADERS, ...Object.fromEntries(headers) }, signal };
    const request = (url.protocol === 'https:' ? overHttps : overHttp)(url, options, (response) => {
      const status = response.statusCode ?? 0;
      if (status >= 300 && status < 400) request.destroy(new Error('unexpected redirect'));
      else {
        resolve({
          ok: status < 300,
          status,
          headers: { get: (name) => response.headers[name]?.toString() ?? null },
          json: () => json(response),
          body: { cancel: () => void response.destroy() },
        });
      }
    });
    // An answer that switches protocols ends the request with no error.
    request.on('upgrade', (_response, socket) => {
      socket.destroy();
      reject(new Error('something else answered'));
    });
    request.on('error', reject).end(body);
  });
