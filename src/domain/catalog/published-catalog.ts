import type { Aggregate } from '../aggregate';
import { present } from '../invariant';
import type { Journal } from '../journal';
import { canonicalJson } from '../json';
import type { Catalog } from './catalog';
import { carryOver, NO_DEFINITIONS, type Definitions, type Retirement } from './retirement';
import { Rules } from './rules';

export interface CatalogPublished {
  readonly type: 'CatalogPublished';
  readonly data: {
    readonly version: number;
    readonly catalog: Catalog;
    /** Published only because no file was given, so a file may replace it unasked. */
    readonly isStarter: boolean;
    readonly retired: Retirement[];
  };
}

export interface CatalogSnapshot {
  readonly version: number;
  readonly catalog: Catalog;
  readonly isStarter: boolean;
  readonly definitions: Definitions;
}

/** The latest catalog version, with all that earlier versions left behind. */
export class PublishedCatalog implements Aggregate<CatalogPublished> {
  /** There is one, and it is always in use, so no cache has to weigh it. */
  readonly bytes = 1;
  private compiled: Rules | undefined;

  constructor(private latest: CatalogSnapshot | null = null) {}

  get version(): number {
    return this.latest?.version ?? 0;
  }

  get catalog(): Catalog {
    return this.published.catalog;
  }

  get rules(): Rules {
    const { version, definitions, catalog } = this.published;
    return (this.compiled ??= new Rules(version, definitions, catalog.movement));
  }

  /** Whether the game has yet to publish a catalog of its own. */
  get isPlaceholder(): boolean {
    return this.latest?.isStarter ?? true;
  }

  equals(catalog: Catalog): boolean {
    return this.latest !== null && canonicalJson(this.latest.catalog) === canonicalJson(catalog);
  }

  /** The event that would make `catalog` the next version. */
  next(catalog: Catalog, isStarter = false): CatalogPublished {
    const { retired } = this.carryOver(catalog);
    return { type: 'CatalogPublished', data: { version: this.version + 1, catalog, isStarter, retired } };
  }

  evolve({ data: { version, catalog, isStarter } }: CatalogPublished, journal?: Journal): void {
    const { latest, compiled } = this;
    journal?.remember(() => {
      this.latest = latest;
      this.compiled = compiled;
    });
    this.latest = { version, catalog, isStarter, definitions: this.carryOver(catalog).definitions };
    this.compiled = undefined;
  }

  toSnapshot(): CatalogSnapshot | null {
    return this.latest;
  }

  private get published(): CatalogSnapshot {
    return present(this.latest ?? undefined, 'a published catalog');
  }

  private carryOver(catalog: Catalog): ReturnType<typeof carryOver> {
    return carryOver(this.latest?.definitions ?? NO_DEFINITIONS, catalog, !this.isPlaceholder);
  }
}
