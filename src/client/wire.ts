import { request as overHttp } from 'node:http';
import { request as overHttps } from 'node:https';
import { json } from 'node:stream/consumers';
import type { Courier } from './connection';

/** Node's own `fetch` takes several times as long over a command as the service does. */
export const send: Courier = (url, { method, headers, body, signal }) =>
  new Promise((resolve, reject) => {
    const options = { method, headers: Object.fromEntries(headers), signal };
    const request = (url.protocol === 'https:' ? overHttps : overHttp)(url, options, (response) => {
      const status = response.statusCode ?? 0;
      resolve({
        ok: status >= 200 && status < 300,
        status,
        headers: { get: (name) => response.headers[name]?.toString() ?? null },
        json: () => json(response),
        body: { cancel: () => void response.destroy() },
      });
    });
    request.on('error', reject).end(body);
  });
