import { LRUCache } from 'lru-cache';
import type { CatalogPublished, PublishedCatalog } from '../domain/catalog/published-catalog';
import type { Rules } from '../domain/catalog/rules';
import { present } from '../domain/invariant';
import { tokens } from '../log/record';
import { CATALOG_STREAM } from '../log/streams';
import type { FoundRecord } from './live-stream';
import type { Replays } from './replays';
import type { States } from './states';

/** A large catalog takes long to compile, and much memory. */
const RULES_KEPT = 4;

interface Memo {
  readonly rules: LRUCache<number, Rules>;
  readonly times: Map<number, string>;
}

/** Past catalog versions. */
export class CatalogHistory {
  /** By the present catalog's state, which is made anew whenever the log may have been restored. */
  private readonly memos = new WeakMap<PublishedCatalog, Memo>();

  constructor(
    private readonly states: States,
    private readonly replays: Replays,
  ) {}

  async publication(version: number): Promise<CatalogPublished | undefined> {
    return (await this.find(version))?.record.events[0] as CatalogPublished | undefined;
  }

  async rules(version: number): Promise<Rules> {
    const { catalog, memo } = await this.present();
    const known = catalog.version === version ? catalog.rules : memo.rules.get(version);
    if (known) return known;
    const { after } = present(await this.find(version), 'a catalog version');
    const { rules } = (await this.replays.toToken(CATALOG_STREAM, tokens.catalogVersion(version), after))
      .state;
    memo.rules.set(version, rules);
    return rules;
  }

  /** The last that was published by then; 0 before the first. */
  async versionAt(time: string): Promise<number> {
    const { catalog, memo } = await this.present();
    let [low, high] = [0, catalog.version];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      const published =
        memo.times.get(middle) ?? present(await this.find(middle), 'a catalog version').record.time;
      memo.times.set(middle, published);
      if (published <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private find(version: number): Promise<FoundRecord | undefined> {
    return this.states.find(CATALOG_STREAM, tokens.catalogVersion(version));
  }

  private present(): Promise<{ catalog: PublishedCatalog; memo: Memo }> {
    return this.states.read([], ({ catalog }) => {
      const memo = this.memos.get(catalog) ?? { rules: new LRUCache({ max: RULES_KEPT }), times: new Map() };
      this.memos.set(catalog, memo);
      return { catalog, memo };
    });
  }
}
