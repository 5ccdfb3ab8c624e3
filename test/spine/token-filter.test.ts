import { hash } from 'node:crypto';
import { SNAPSHOT_FORMAT } from '../../src/projections/snapshots/tables';
import { TokenFilter } from '../../src/projections/snapshots/token-filter';

const KINDS = {
  counting: (n) => `k:order-${n}`,
  random: (n) => `k:${hash('md5', String(n))}`,
};
const TRIES = 5000;

it.each([
  ['counting', 100, 512, 0.01],
  ['random', 5000, 10_752, 0.02],
  ['counting', 5000, 10_752, 0.02],
  ['counting', 100_000, 125_440, 0.06],
])('holds all of its %s keys at %i, in %i bytes, and rules out most others', (kind, count, bytes, share) => {
  const tokens = Array.from({ length: count + TRIES }, (_, n) => KINDS[kind](n));
  const others = tokens.splice(count);
  let filter = new TokenFilter();
  for (const [at, token] of tokens.entries()) {
    filter.add(token);
    if (at % 997 === 0) filter = new TokenFilter(filter.save());
  }
  expect(tokens.filter((token) => !filter.mayHold(token))).toEqual([]);
  expect(others.filter((token) => filter.mayHold(token)).length / TRIES).toBeLessThan(share);
  expect(filter.bytes).toBe(bytes);
});

// Read under another layout, a stored filter would rule out keys that it holds, and their commands would apply twice.
it('changes its layout only together with the snapshot format', () => {
  const filter = new TokenFilter();
  for (let n = 0; n < 70_000; n++) filter.add(KINDS.counting(n));
  expect([SNAPSHOT_FORMAT, hash('sha1', filter.save().join())]).toEqual([
    6,
    'bdc4e0378dc60c3ca0f61f91cd711ebdb2ccde17',
  ]);
});

it('takes no memory once it is too full to help, and then rules out nothing', () => {
  const filter = new TokenFilter([250_000, Buffer.alloc(125_440).toString('base64')]);
  expect(filter.mayHold('k:old')).toBe(false);
  filter.add('k:new');
  const loaded = new TokenFilter(filter.save());
  expect([loaded.bytes, loaded.mayHold('k:old'), loaded.mayHold('k:new')]).toEqual([0, true, true]);
});
