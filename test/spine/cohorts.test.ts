import { fastify } from 'fastify';
import { Keyring, newSecret } from '../../src/api-keys';
import { startInCohorts } from '../../src/api/cohorts';
import { LIMITS } from '../../src/limits';
import { onCleanup } from '../support/cleanup';

const secret = newSecret();
const WITH_KEY = { authorization: `Bearer ${secret}` };
let now;

beforeEach(() => {
  now = 0;
  const clock = jest.spyOn(performance, 'now').mockImplementation(() => now);
  onCleanup(() => clock.mockRestore());
});

/** Requests go in by hand, and each `turn` starts one cohort. */
async function waitingRoom() {
  const app = fastify();
  const started = [];
  startInCohorts(app, new Keyring([{ name: 'game', role: 'backend', secret }]));
  app.addHook('onRequest', (request, _, done) => {
    started.push(request.params.id);
    done();
  });
  app.post('/:id', () => 'served');
  await app.ready();
  const turns = [];
  const immediate = globalThis.setImmediate;
  const held = jest
    .spyOn(globalThis, 'setImmediate')
    .mockImplementation((work, ...rest) =>
      work.name === 'startCohort' ? turns.push(work) : immediate(work, ...rest),
    );
  onCleanup(() => held.mockRestore());
  const settle = () => new Promise(immediate);
  return {
    started,
    /** Resolves once they have arrived, to a function that waits for their statuses. */
    async send(ids, headers = WITH_KEY, body = {}) {
      const answers = ids.map((id) => app.inject({ method: 'POST', url: `/${id}`, headers, body }).then());
      await settle();
      return async () => (await Promise.all(answers)).map(({ statusCode }) => statusCode);
    },
    turn: () => turns.shift()(),
    drain() {
      while (turns.length > 0) turns.shift()();
    },
  };
}

const times = (length, make) => Array.from({ length }, (_, n) => make(n));

it('keeps room for callers with a key, however many come without one', async () => {
  const room = await waitingRoom();
  await room.send(
    times(LIMITS.waitingRequests, (n) => `stranger${n}`),
    { authorization: 'Bearer unknown' },
  );
  const honest = await room.send(['ada', 'stranger0']);
  room.drain();
  expect(await honest()).toEqual([200, 200]);
});

it('lets lines take turns, and starts few large bodies at once', async () => {
  const room = await waitingRoom();
  await room.send(['ada', 'ada', 'ada', 'bob'], WITH_KEY, { text: 'x'.repeat(9000) });
  room.turn();
  expect(room.started).toEqual(['ada', 'bob']);
});

it('cuts a line that has been late short, and no other, and gives its room back as it keeps up', async () => {
  const room = await waitingRoom();
  const large = { text: 'x'.repeat(200_000) };
  const late = await room.send(['ada']);
  now += LIMITS.waitingSeconds * 1000 + 1;
  const behind = await room.send(Array(40).fill('ada'), WITH_KEY, large);
  room.turn();
  const [fresh, others] = [await room.send(['ada', 'ada']), await room.send(Array(40).fill('bob'))];
  room.drain();
  const served = [];
  for (let burst = 0; burst < 3; burst++) {
    const statuses = await room.send(Array(40).fill('ada'));
    room.drain();
    served.push((await statuses()).filter((status) => status === 200).length);
  }
  expect(served).toEqual([16, 32, 40]);
  expect(await late()).toEqual([503]);
  expect(await behind()).toEqual([...Array(32).fill(503), ...Array(8).fill(200)]);
  expect(await fresh()).toEqual([200, 503]);
  expect(await others()).toEqual(Array(40).fill(200));
});
