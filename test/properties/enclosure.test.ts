import fc from 'fast-check';
import { Enclosure } from '../../src/domain/inventory/enclosure';
import { minus, NO_LOAD } from '../../src/domain/inventory/load';

const SIZE = 60;
const KINDS = ['a', 'b', 'c'];
const node = fc.nat(SIZE - 1);
const rule = fc.record({
  maxItems: fc.oneof(fc.nat(300), fc.constant(Infinity)),
  maxWeight: fc.bigInt(0n, 3000n),
  forbids: fc.oneof({ weight: 8, arbitrary: fc.constant([]) }, fc.subarray(KINDS)),
});
const step = fc.record({ act: fc.constantFrom('add', 'move', 'look'), a: node, b: node, n: fc.nat(9) });

// Games in the other tests nest a few levels; this one starts from long chains, where the tree does its work.
it('agrees with walking every enclosing container', () => {
  const rules = fc.array(rule, { minLength: SIZE, maxLength: SIZE });
  const property = fc.property(rules, fc.array(step, { minLength: 200, maxLength: 200 }), (rules, steps) => {
    const parents = rules.map((_, n) => (n % 30 === 0 ? undefined : n - 1));
    const own = rules.map(() => 0);
    const tree = [];
    for (const [n, each] of rules.entries())
      tree.push(new Enclosure(`${n}`, each, NO_LOAD, tree[parents[n]]));
    const around = (n) => (n === undefined ? [] : [n, ...around(parents[n])]);
    const held = (n) => own.reduce((sum, count, m) => sum + (count && around(m).includes(n) ? count : 0), 0);
    const loadOf = (items) => ({
      items,
      weight: 7n * BigInt(items),
      kinds: new Map(items ? [['a', items]] : []),
    });

    for (const { act, a, b, n } of steps) {
      expect(tree[a].encloses(tree[b])).toBe(around(b).includes(a));
      if (act === 'add') {
        tree[a].add(loadOf(n));
        own[a] += n;
      } else if (act === 'move' && parents[a] !== undefined && !around(b).includes(a)) {
        const { load } = tree[a];
        tree[parents[a]].add(minus(NO_LOAD, load));
        tree[a].moveInto(tree[b]);
        tree[b].add(load);
        parents[a] = b;
      } else if (act === 'look') {
        const from = n % 2 ? b : undefined;
        const checked = around(a).filter((m) => !around(from).includes(m));
        const least = (left) => checked.map((m) => [left(m), `${m}`]).reduce((x, y) => (y[0] < x[0] ? y : x));
        const found = tree[a].tightestAround(tree[from]);
        expect(
          found && [
            [found.itemsLeft, found.byItems.id],
            [found.weightLeft, found.byWeight.id],
            new Set(found.bans.keys()),
          ],
        ).toEqual(
          checked.length === 0
            ? undefined
            : [
                least((m) => rules[m].maxItems - held(m)),
                least((m) => rules[m].maxWeight - 7n * BigInt(held(m))),
                new Set(checked.flatMap((m) => rules[m].forbids)),
              ],
        );
        expect(tree[b].load).toEqual(loadOf(held(b)));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});
