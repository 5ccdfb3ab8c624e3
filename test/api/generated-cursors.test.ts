import { Chance } from '../../src/cli/demo/chance';
import { writeCursor } from '../../src/paging';
import { idOf, placeOf } from '../../src/queries/feed/event-id';
import { accepted, credit, point } from './helpers';
import { settings } from '../properties/generate';
import { playRichHistory } from '../support/damage';
import { openFeed } from '../support/feed';
import { SECRETS } from '../support/http';
import { ask, withQuery } from '../support/lists';
import { mangled, TEXTS } from '../generated/awkward';

// A cursor's seal has no secret. It catches slips, and anyone who reads the source can put it on anything.

const { seed, numRuns } = settings(600);
const TRIES = Math.min(Math.ceil(numRuns / 20), 500);

let api;
beforeAll(async () => {
  api = await playRichHistory();
  await accepted(api.create('eve', 'hero', { position: point(2) }));
  await accepted(api.command('eve', [credit(1)]));
});

async function failuresAmong(makePath) {
  const [chance, failures] = [new Chance(seed), []];
  for (let count = 0; count < TRIES; count++) {
    const [path, place] = makePath(chance);
    const { status, body } = await fetch(api.url + path, {
      headers: { authorization: `Bearer ${SECRETS.ops}` },
    });
    await body.cancel();
    if (status >= 500) failures.push({ status, place });
  }
  return failures;
}

it.each([
  ['/game/inventories', { near: '0,0,0', radius: 9 }, { near: point(0), radius: 9, zone: 'default' }],
  ['/game/inventories/ada/events', {}, [['inventory-ada'], {}]],
  ['/game/players/ada/history', {}, [['player-ada'], {}]],
  ['/audit/rejections', {}, ['rejections', { order: 'newest' }]],
  ['/telemetry/holders', { currency: 'gold' }, ['holders', { currency: 'gold', order: 'newest' }]],
])('answers %s without a 500, whatever is inside a well sealed cursor', async (path, query, scope) => {
  const { next } = await ask(api, path, { ...query, limit: 1 });
  const real = JSON.parse(Buffer.from(next.split('.')[0], 'base64url').toString());
  expect(writeCursor(scope, real)).toBe(next);
  const failures = await failuresAmong((chance) => {
    const place = mangled(chance, real);
    return [withQuery(path, { ...query, cursor: writeCursor(scope, place) }), place];
  });
  expect(failures).toEqual([]);
});

it("answers the feed without a 500, whatever is inside an event's id", async () => {
  const events = await (await openFeed(api, { after: 'start' })).take(8);
  const failures = await failuresAmong((chance) => {
    const { position, within } = placeOf(chance.oneOf(events).id);
    const odd = (usual) => (chance.happens(0.5) ? usual : chance.oneOf(TEXTS));
    const place = { position: odd(position), within: { commitId: odd(within?.commitId), count: odd(1) } };
    return [withQuery('/events', { after: idOf(place) }), place];
  });
  expect(failures).toEqual([]);
});
