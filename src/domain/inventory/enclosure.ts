import type { ContainerRule } from '../catalog/rules';
import type { Weight } from '../catalog/weight';
import { NO_LOAD, plus, type Load } from './load';

/** Of several containers, those that would refuse first. The innermost wins a tie. */
export interface Tightest {
  readonly byItems: Enclosure;
  readonly itemsLeft: number;
  readonly byWeight: Enclosure;
  readonly weightLeft: Weight;
  /** For each banned `slotKind`, a container that bans it. */
  readonly bans: ReadonlyMap<string, string>;
}

const NO_BANS: Tightest['bans'] = new Map();

/**
 * A container and what it holds, as a node of a link-cut tree (Sleator and Tarjan, 1983).
 *
 * A change counts in every container around it, and each of them may refuse it. Walking them would make a chain
 * of bags quadratic to build; here that takes logarithmic time, amortised, however the bags are nested.
 *
 * The nesting is cut into paths. Each path is a splay tree, ordered from its outermost container to its innermost,
 * whose nodes each sum up the tightest limits below them and pass changes down lazily.
 */
export class Enclosure {
  /** The parent in the splay tree or, at its top, the container around the whole path. */
  private up: Enclosure | undefined;
  private outer: Enclosure | undefined;
  private inner: Enclosure | undefined;
  /** Counted here, and not yet in `outer` and `inner`. */
  private pending = NO_LOAD;
  private tightest: Tightest;
  private readonly ownBans: Tightest['bans'];

  constructor(
    readonly id: string,
    readonly rule: ContainerRule,
    private held: Load,
    parent: Enclosure | undefined,
  ) {
    this.up = parent;
    this.ownBans = rule.forbids.length > 0 ? new Map(rule.forbids.map((kind) => [kind, id])) : NO_BANS;
    this.tightest = this.ownLimits();
  }

  get load(): Load {
    this.splay();
    return this.held;
  }

  /** Counts a change here and in every container around. */
  add(change: Load): void {
    this.expose();
    this.addToSubtree(change);
  }

  /** Changes only the nesting: the caller moves the load. */
  moveInto(parent: Enclosure | undefined): void {
    this.expose();
    if (this.outer) this.outer.up = undefined;
    this.outer = undefined;
    this.up = parent;
    this.sumUp();
  }

  /** Whether `other` is this container or lies inside it. */
  encloses(other: Enclosure): boolean {
    other.expose();
    this.splay();
    // If both are on the one path, this has just taken the other's place at its top.
    return this === other || !other.isTop;
  }

  /** Looks at this container and all around it, except those that also enclose `from`. */
  tightestAround(from?: Enclosure): Tightest | undefined {
    this.expose();
    // Exposing `from` takes the shared containers off this path, and leaves the rest.
    return from && this.encloses(from) ? undefined : this.tightest;
  }

  private get isTop(): boolean {
    return this.up?.outer !== this && this.up?.inner !== this;
  }

  /** Makes the way from the root container to this one a single path, with this at its top. */
  private expose(): void {
    this.splay();
    if (this.inner) this.continueInto(undefined);
    for (let around = this.up; around; around = this.up) {
      around.splay();
      around.continueInto(this);
      this.splay();
    }
  }

  private continueInto(inner: Enclosure | undefined): void {
    this.inner = inner;
    this.sumUp();
  }

  private splay(): void {
    if (!this.isTop) for (const above of this.lineFromTop()) above.passDown();
    this.passDown();
    while (!this.isTop) {
      const parent = this.up as Enclosure;
      if (!parent.isTop) ((parent.outer === this) === (parent.up?.outer === parent) ? parent : this).rotate();
      this.rotate();
    }
  }

  private lineFromTop(): Enclosure[] {
    const line = [this.up as Enclosure];
    for (let node = this.up as Enclosure; !node.isTop; line.push(node)) node = node.up as Enclosure;
    return line.reverse();
  }

  /** Lifts this above its parent, keeping the order of the path. */
  private rotate(): void {
    const parent = this.up as Enclosure;
    const { up: grandparent } = parent;
    if (grandparent?.outer === parent) grandparent.outer = this;
    if (grandparent?.inner === parent) grandparent.inner = this;
    const between = parent.outer === this ? this.inner : this.outer;
    if (parent.outer === this) [parent.outer, this.inner] = [between, parent];
    else [parent.inner, this.outer] = [between, parent];
    if (between) between.up = parent;
    parent.up = this;
    this.up = grandparent;
    parent.sumUp();
    this.sumUp();
  }

  private addToSubtree(change: Load): void {
    const { byItems, itemsLeft, byWeight, weightLeft, bans } = this.tightest;
    this.tightest = {
      byItems,
      itemsLeft: itemsLeft - change.items,
      byWeight,
      weightLeft: weightLeft - change.weight,
      bans,
    };
    this.held = plus(this.held, change);
    if (this.outer ?? this.inner) this.pending = plus(change, this.pending);
  }

  private passDown(): void {
    if (this.pending === NO_LOAD) return;
    this.outer?.addToSubtree(this.pending);
    this.inner?.addToSubtree(this.pending);
    this.pending = NO_LOAD;
  }

  private sumUp(): void {
    const { outer, inner } = this;
    const upToHere = outer ? tighter(outer.tightest, this.ownLimits()) : this.ownLimits();
    this.tightest = inner ? tighter(upToHere, inner.tightest) : upToHere;
  }

  private ownLimits(): Tightest {
    const { rule, held, ownBans: bans } = this;
    return {
      byItems: this,
      itemsLeft: rule.maxItems - held.items,
      byWeight: this,
      weightLeft: rule.maxWeight - held.weight,
      bans,
    };
  }
}

function tighter(outer: Tightest, inner: Tightest): Tightest {
  const { byItems, itemsLeft } = inner.itemsLeft <= outer.itemsLeft ? inner : outer;
  const { byWeight, weightLeft } = inner.weightLeft <= outer.weightLeft ? inner : outer;
  return { byItems, itemsLeft, byWeight, weightLeft, bans: unite(outer.bans, inner.bans) };
}

function unite(outer: Tightest['bans'], inner: Tightest['bans']): Tightest['bans'] {
  if (outer.size === 0) return inner;
  for (const kind of inner.keys()) if (!outer.has(kind)) return new Map([...inner, ...outer]);
  return outer;
}
