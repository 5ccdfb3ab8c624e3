import { setItem } from './catalog';
import { add, at, container, contents, given, load, move, patched, rejected, remove } from './dsl';

const DEPTH = 5000;

/** Each adds the n-th bag of a chain, whose id is n. */
const WAYS = {
  'outside in': (n) => [add(1, 'sack', { to: at(n === 1 ? 'bag' : `${n - 1}`) })],
  'by moving each one in': (n) => [add(1, 'sack'), ...(n === 1 ? [] : [move(`${n}`, at(`${n - 1}`))])],
  'inside out': (n) => [add(1, 'sack'), ...(n === 1 ? [] : [move(`${n - 1}`, at(`${n}`))])],
};

it.each(Object.keys(WAYS))('builds, reads, exports, replays and restores 5,000 bags nested %s', (way) => {
  const game = given(patched(setItem('sack', { weight: 0.001 })));
  const { world } = game;
  for (let n = 1; n <= DEPTH; n++) {
    world.commit(world.decide('ada', { operations: WAYS[way](n) }, { ids: [`${n}`] }).events);
  }
  const { items, stacks } = world.save('ada');
  expect(items).toEqual({ sack: DEPTH });

  const [outermost, innermost] = [stacks[0].id, stacks.at(-1).id];
  game
    .when(add(2, 'gem', { to: at(innermost) }), remove(1, 'gem'), move(outermost, at(innermost)))
    .then(
      rejected('container_cycle', {}, { operationIndex: 2 }),
      container(outermost, { totalItems: DEPTH - 1, totalWeight: 4.999 }),
    );
});

it('loads a chain of 4,000 bags listed innermost first, given room for its events', () => {
  const stacks = Array.from({ length: 4000 }, (_, n) => {
    return { id: `${n}`, itemId: 'sack', quantity: 1, container: n === 0 ? 'bag' : `${n - 1}` };
  });
  given()
    .when(load({ stacks: stacks.reverse() }))
    .then(container('bag', { totalItems: 4000 }), contents('bag', ['1 sack']));
});
