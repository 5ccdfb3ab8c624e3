import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { STARTER_CATALOG } from '../../src/domain/catalog/starter';
import { accepted } from '../api/helpers';
import { openSocket } from '../support/entries';
import { endOf } from '../support/maintenance';

const PATIENCE_MS = 30_000;

/** How often a route is drawn, beside the others' 1. Commands have by far the most ways to go wrong. */
const WEIGHTS = [
  [/^POST .*\/(commands|batch)$/, 12],
  [/^PUT |\/move$/, 3],
  [/\/admin\/(rebuild|verify)$/, 0.05],
];

/** Sends generated requests one after another, and notes what came of them. */
export class Tester {
  readonly counts = { requests: 0, entries: 0, frames: 0 };
  /** Answers that no input may get, with what was sent. */
  readonly faults = [];
  /** As "<route or kind of entry>: <class of status>". */
  readonly reached = new Set();
  private peer;

  constructor(
    private readonly api,
    private readonly chance,
    private readonly requests,
  ) {}

  async tryOne() {
    const { chance, requests } = this;
    const isSpoilt = chance.happens(0.55);
    if (chance.happens(0.2)) return this.tryFrame(requests.frame(isSpoilt));
    const sequel = chance.happens(0.04) && requests.sequel(isSpoilt);
    return this.tryRequest(sequel || requests.to(this.someRoute(), isSpoilt));
  }

  async tryRequest(request) {
    const { source, method, path, headers, body } = request;
    const sent = { method, path, headers, body: body?.toString().slice(0, 3000) };
    const answer = await exchange(this.api.url, request).catch((error) => ({ status: error.message }));
    this.counts.requests += 1;
    this.judge(source.name, answer, sent);
    if (typeof answer.status !== 'number') return;
    this.requests.learn(request, answer);
    if (source.name === 'POST /game/batch') {
      for (const result of answer.body?.results ?? []) {
        const entry = source.value?.commands?.[result.index];
        this.counts.entries += 1;
        this.judge(`batch ${kindOf(entry)}`, result, entry);
      }
    }
    if (answer.status === 202) await this.checkJob(answer.body);
    // Under a random catalog little else would be accepted.
    if (source.name === 'PUT /catalog' && this.chance.happens(0.7))
      await accepted(this.api.publish(STARTER_CATALOG));
  }

  async tryFrame({ entry, bytes }) {
    const { socket, closed } = (this.peer ??= await openSocket(this.api, { as: 'ops' }));
    const answering = once(socket, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) });
    socket.send(bytes, { binary: this.chance.happens(0.2) });
    const answer = await Promise.race([
      answering.then(
        ([frame]) => JSON.parse(frame),
        (error) => ({ status: error.message }),
      ),
      // The protocol's own refusals, of a frame that is not UTF-8 or is too large.
      closed.then((code) => ({ status: [1007, 1009].includes(code) ? 400 : `closed with ${code}` })),
    ]);
    if (socket.readyState !== socket.OPEN) this.peer = undefined;
    this.counts.frames += 1;
    this.judge(`socket ${kindOf(entry)}`, answer, bytes.toString().slice(0, 3000));
  }

  private async checkJob(job) {
    const { faults = [] } = await endOf(this.api, job);
    this.faults.push(...faults);
  }

  private someRoute() {
    const weightOf = ({ name }) => WEIGHTS.find(([names]) => names.test(name))?.[1] ?? 1;
    for (;;) {
      const route = this.chance.oneOf(this.requests.routes);
      if (this.chance.happens(weightOf(route) / WEIGHTS[0][1])) return route;
    }
  }

  private judge(what, { status, body }, sent) {
    const isCatchingUp = status === 503 && /catching up|restarting|being rebuilt/.test(body?.detail);
    if (status < 500) this.reached.add(`${what}: ${status < 400 ? 'success' : 'refusal'}`);
    else if (!isCatchingUp) this.faults.push({ what, status, detail: body?.detail, sent });
  }
}

const kindOf = (entry) => (typeof entry?.kind === 'string' ? entry.kind : 'unreadable');

/** Unlike `Api.send`, it also comes back from the feed and from a WebSocket's handshake. */
function exchange(url, { method, path, headers, body }) {
  return new Promise((resolve, reject) => {
    const sending = httpRequest(url, { method, path, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    sending.on('error', reject).end(body);
    sending.on('upgrade', ({ statusCode, headers }, socket) => {
      socket.destroy();
      resolve({ status: statusCode, headers, text: '' });
    });
    sending.on('response', (response) => read(response, method).then(resolve, reject));
  });
}

async function read(response, method) {
  const { statusCode: status, headers } = response;
  const type = headers['content-type'] ?? '';
  const chunks = await (type.includes('event-stream') ? response.take(1) : response).toArray();
  const text = Buffer.concat(chunks).toString();
  const isJson = /^application\/(problem\+)?json/.test(type) && method !== 'HEAD' && status !== 304;
  return { status, headers, text, body: isJson ? JSON.parse(text) : undefined };
}
