import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { WebSocketServer } from 'ws';
import { Chance } from '../../src/cli/demo/chance';
import { Stowage } from '../../src/client';
import { credit, debit, gold, stocked } from '../api/helpers';
import { onCleanup } from '../support/cleanup';
import { CARRIERS, command } from '../support/entries';
import { SECRETS } from '../support/http';
import { startService } from '../support/service';
import { isHead, problem, wireTo } from './gateway';

const SEED = Number(process.env.STOWAGE_TEST_SEED ?? 1);

let api;
beforeAll(async () => {
  api = await startService();
});

const clientOf = (url, more = {}) => new Stowage({ url, apiKey: SECRETS.backend, ...more });
const passOn = (chunk, { client }) => client.write(chunk);
const onlyHeads = (chunk, line) =>
  isHead(chunk) && passOn(chunk.subarray(0, chunk.indexOf('\r\n\r\n') + 4), line);
const upTo = (length) => Array.from({ length }, (_, at) => at + 1);
const grant = (id) => command(id, [credit(1)], { commandId: undefined });

async function closedLater(opening) {
  const opened = await opening;
  onCleanup(() => opened.close());
  return opened;
}

describe('the feed', () => {
  it('has no gap or repeat, though cut in the middle of messages and by a restart', async () => {
    const chance = new Chance(SEED);
    let lines = 0;
    const url = await wireTo(api, (chunk, line) => {
      lines = line.number;
      line.left ??= chance.between(1, 6000);
      if (chunk.length < line.left) line.client.write(chunk);
      else line.client.end(chunk.subarray(0, line.left));
      line.left -= chunk.length;
    });
    const id = await stocked(api);
    const feed = await closedLater(clientOf(url).feed({ inventoryId: id, type: 'CurrencyCredited' }));
    const writing = (async () => {
      for (const round of upTo(10)) {
        await api.command(id, Array(5).fill(credit(1)));
        if (round === 5) await api.restart();
      }
    })();
    const balances = [];
    for await (const { data } of feed) if (balances.push(data.data.balance) === 50) break;
    await writing;
    expect(balances).toEqual(upTo(50));
    expect(lines).toBeGreaterThan(4);

    await api.command(id, [credit(1)]);
    const later = await closedLater(clientOf(url).feed({ after: feed.lastEventId }));
    expect((await later[Symbol.asyncIterator]().next()).value.data.data.balance).toBe(51);
  });

  it('ends a waiting reader when it is closed', async () => {
    const feed = await clientOf(await wireTo(api, passOn)).feed();
    const waiting = feed[Symbol.asyncIterator]().next();
    feed.close();
    expect((await waiting).done).toBe(true);
  });

  it('throws what will not mend itself', async () => {
    await expect(clientOf(await wireTo(api, passOn)).feed({ after: 'garbage' })).rejects.toMatchObject({
      problem: { status: 400 },
    });
  });

  it.each([
    ['holds back', onlyHeads],
    ['cuts off', (chunk, line) => onlyHeads(chunk, line) && line.client.end()],
  ])(
    'keeps its deadline for opening behind a gateway that %s the body',
    async (_, relay) => {
      await expect(clientOf(await wireTo(api, relay), { deadlineMs: 300 }).feed()).rejects.toThrow(
        /No answer/,
      );
    },
    10_000,
  );
});

describe('the socket', () => {
  const socketTo = (url, more) => closedLater(clientOf(url, more).socket());

  it.each([
    ['drops', ({ client }) => client.destroy(), {}],
    ['stalls', () => undefined, { resendAfterMs: 400 }],
  ])('applies each entry once and in order, behind a gateway that %s', async (_, fault, patience) => {
    const url = await wireTo(api, (chunk, line) =>
      isHead(chunk) || line.number > 2 ? passOn(chunk, line) : fault(line),
    );
    const [socket, id] = [await socketTo(url, patience), await stocked(api)];
    const outcomes = await Promise.all(upTo(40).map(() => socket.send(grant(id))));
    expect(outcomes.map(({ body }) => body.events[0].data.balance)).toEqual(upTo(40));
    expect(outcomes[0].replayed).toBe(true);
    expect(await gold(api, id)).toBe(40);
  });

  it('goes on through a restart', async () => {
    const [socket, id] = [await socketTo(await wireTo(api, passOn)), await stocked(api)];
    const sent = upTo(600).map(() => socket.send(grant(id)));
    await sent[0];
    await api.restart();
    await Promise.all([...sent, socket.send(grant(id))]);
    expect(await gold(api, id)).toBe(601);
  });

  it('sends an entry that got 503 again under its key', async () => {
    const gateway = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    onCleanup(() => gateway.close());
    await new Promise((resolve) => gateway.on('listening', resolve));
    let count = 0;
    gateway.on('connection', (peer) =>
      peer.on('message', async (frame) => {
        const [answer] = await CARRIERS.batch(api, [JSON.parse(frame)]);
        peer.send(
          JSON.stringify(++count > 1 ? answer : { ref: answer.ref, status: 503, body: problem(503) }),
        );
      }),
    );
    const [socket, id] = [await socketTo(`http://127.0.0.1:${gateway.address().port}`), await stocked(api)];
    expect(await socket.send(grant(id))).toMatchObject({ ok: true, replayed: true });
    expect(await gold(api, id)).toBe(1);
  });

  it('returns rejections, and throws refusals', async () => {
    const [socket, id] = [await socketTo(api.url), await stocked(api)];
    expect(await socket.send(command(id, [debit(1)]))).toMatchObject({ reasonCode: 'insufficient_funds' });
    await expect(socket.send(grant('nobody'))).rejects.toMatchObject({ isOutcomeUnknown: false });
    await expect(socket.send({ ...grant(id), cause: 'x'.repeat(2 ** 19) })).rejects.toThrow(RangeError);
    const stranger = await socketTo(api.url, { apiKey: 'unknown' });
    await expect(stranger.send(grant(id))).rejects.toMatchObject({
      isOutcomeUnknown: false,
      problem: { status: 401 },
    });
  });

  it('fails what is unanswered when it is closed, with its key', async () => {
    const socket = await socketTo(api.url);
    const sent = socket.send(command('nobody', [credit(1)], { commandId: 'k' }));
    socket.close();
    await expect(sent).rejects.toMatchObject({ isOutcomeUnknown: true, key: 'k' });
    await expect(socket.send(grant('nobody'))).rejects.toThrow(/closed/);
  });

  it('counts a lost line as an attempt', async () => {
    const url = await wireTo(api, (chunk, line) =>
      isHead(chunk) || line.number > 1 ? passOn(chunk, line) : line.client.destroy(),
    );
    const socket = await socketTo(url, { maxAttempts: 1 });
    await expect(socket.send(grant(await stocked(api)))).rejects.toMatchObject({ isOutcomeUnknown: true });
  });

  it('leaves a silent line, even if deadlines come before the time to send again', async () => {
    const url = await wireTo(api, (chunk, line) => (line.number > 1 ? passOn : onlyHeads)(chunk, line));
    const [socket, id] = [
      await socketTo(url, { deadlineMs: 300, resendAfterMs: 60_000 }),
      await stocked(api),
    ];
    const entry = command(id, [credit(1)]);
    await expect(socket.send(entry)).rejects.toMatchObject({ isOutcomeUnknown: true });
    while (!(await socket.send(entry).catch((error) => error)).ok);
    expect(await gold(api, id)).toBe(1);
  });
});

it('loads none of the server, and leaves nothing that keeps a process alive', async () => {
  const script = `
    const [, url, deafUrl, apiKey, inventoryId] = process.argv;
    const { Stowage } = require('stowage/client');
    const entry = { kind: 'inventory', inventoryId, operations: [{ op: 'credit', currency: 'gold', amount: 1 }] };
    (async () => {
      const stowage = new Stowage({ url, apiKey, deadlineMs: 600000, resendAfterMs: 600000 });
      const feed = await stowage.feed();
      await stowage.command(inventoryId, { operations: entry.operations });
      await stowage.batch([entry]);
      for await (const event of feed) break;
      const socket = await new Stowage({ url: deafUrl, apiKey }).socket();
      await socket.send(entry);
      socket.close();
      console.log(JSON.stringify(Object.keys(require.cache)));
    })();`;
  // It goes deaf after the first answer, so a polite close would wait for half a minute.
  const deafUrl = await wireTo(api, (chunk, line) => {
    passOn(chunk, line);
    if (!isHead(chunk)) line.client.unpipe().pause();
  });
  const args = ['-e', script, api.url, deafUrl, SECRETS.backend, await stocked(api)];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: join(__dirname, '../..'),
    timeout: 15_000,
  });
  const homes = JSON.parse(stdout).map(
    (file) => /.*node_modules\/([^/]+)/.exec(file)?.[1] ?? /.*\/(dist\/[^/]+)/.exec(file)[1],
  );
  expect([...new Set(homes)].sort()).toEqual(['dist/client', 'eventsource-parser', 'ws']);
});
