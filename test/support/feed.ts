import { once } from 'node:events';
import { get } from 'node:http';
import { onCleanup } from './cleanup';
import { SECRETS } from './http';
import { withQuery } from './lists';

/** Reads the feed as a browser would: only a whole message counts, and any that has an id moves its place. */
export async function openFeed(api, query = {}, headers = {}) {
  const request = get(api.url + withQuery('/events', query), {
    agent: false,
    headers: { authorization: `Bearer ${SECRETS.analyst}`, ...headers },
  });
  onCleanup(() => request.destroy());
  const [response] = await once(request, 'response');
  if (response.statusCode !== 200) throw new Error(`The feed answered ${response.statusCode}.`);
  const chunks = response.setEncoding('utf8')[Symbol.asyncIterator]();
  let text = '';
  const feed = {
    response,
    lastId: undefined,
    close: () => request.destroy(),
    /** Reads no further than it must, so a test that stops asking is a reader that stalls. */
    async nextMessage() {
      while (!text.includes('\n\n')) {
        const { value, done } = await chunks.next();
        if (done) return undefined;
        text += value;
      }
      const message = text.slice(0, text.indexOf('\n\n'));
      text = text.slice(message.length + 2);
      feed.lastId = /^id: (.*)$/m.exec(message)[1];
      return { event: JSON.parse(/^data: (.*)$/m.exec(message)?.[1] ?? 'null') };
    },
    async take(count) {
      const events = [];
      while (events.length < count) {
        const { event } = await feed.nextMessage();
        if (event) events.push(event);
      }
      return events;
    },
  };
  return feed;
}
