import type { InventoryEvent, Profile } from '../../domain/inventory/events';
import { ledgerEntries } from '../../domain/inventory/ledger';
import {
  DEFAULT_ZONE,
  exceeds,
  floorDistance,
  type UpAxis,
  type Vector,
} from '../../domain/movement/geometry';
import { sealed, SealedTable } from '../../sealed-rows';
import { Damage, type Database, type Statement } from '../../sqlite';

export const PLACE_TABLES = `
  CREATE TABLE places (
    inventory TEXT PRIMARY KEY,
    type TEXT NOT NULL,
    owner TEXT NOT NULL,
    zone TEXT NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    z REAL NOT NULL,
    held TEXT NOT NULL,
    checksum INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX filled_places ON places (zone, x, y, z) WHERE held <> '0';`;

/** Wide enough for the rounding that `exceeds` forgives. */
const MARGIN = 1e-12;

export interface NearbySearch {
  readonly near: Vector;
  readonly radius: number;
  readonly zone: string;
  readonly upAxis: UpAxis;
  readonly limit: number;
  readonly after?: Pick<NearbyInventory, 'distance' | 'inventoryId'>;
}

export interface NearbyInventory extends Required<Profile> {
  readonly inventoryId: string;
  readonly distance: number;
}

export interface Place extends Vector, Omit<Required<Profile>, 'position'> {
  /** All its items and currencies added up, as text, since that can pass 2^64. */
  readonly held: string;
}

type PlaceRow = [
  id: string,
  type: string,
  owner: string,
  zone: string,
  x: number,
  y: number,
  z: number,
  held: string,
];

export function placeOf(
  { type, owner, position, zone = DEFAULT_ZONE }: Profile,
  held: bigint,
): Place | undefined {
  return position && { type, owner, zone, x: position.x, y: position.y, z: position.z, held: String(held) };
}

/** `events` are the inventory's next ones. */
export function placeAfter(before: Place | undefined, events: readonly InventoryEvent[]): Place | undefined {
  const created = events.find((event) => event.type === 'InventoryCreated');
  const place = created ? placeOf(created.data, 0n) : before;
  if (!place) return undefined;
  const held = events
    .flatMap(ledgerEntries)
    .reduce((sum, { quantity }) => sum + BigInt(quantity), BigInt(place.held));
  return { ...place, held: String(held) };
}

/** The inventories that have a position. Emptied piles leave the index, so a search does not slow with history. */
export class Places {
  private readonly table: SealedTable<PlaceRow>;
  private readonly upsert: Statement;
  private readonly selectInBox: Record<UpAxis, Statement>;

  constructor(database: Database) {
    this.table = new SealedTable(database, 'places', ['inventory']);
    this.upsert = database.prepare('INSERT OR REPLACE INTO places VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)');
    const inBox = (depth: UpAxis): Statement =>
      database.prepare(
        `SELECT inventory, x, y, z FROM places
         WHERE held <> '0' AND zone = ? AND x BETWEEN ? AND ? AND ${depth} BETWEEN ? AND ?`,
      );
    this.selectInBox = { y: inBox('z'), z: inBox('y') };
  }

  get(inventoryId: string): Place | undefined {
    const row = this.table.get(inventoryId);
    if (!row) return undefined;
    const [, type, owner, zone, x, y, z, held] = row;
    return { type, owner, zone, x, y, z, held };
  }

  put(inventoryId: string, { type, owner, zone, x, y, z, held }: Place): void {
    this.upsert.run(...sealed(inventoryId, type, owner, zone, x, y, z, held));
  }

  /** Nearest first, measured on the floor plane as reach is. */
  near({ near, radius, zone, upAxis, limit, after }: NearbySearch): NearbyInventory[] {
    const box = [near.x, near[upAxis === 'y' ? 'z' : 'y']].flatMap((centre) => {
      const half = radius + (Math.abs(centre) + radius) * MARGIN;
      return [centre - half, centre + half];
    });
    const found: NonNullable<typeof after>[] = [];
    for (const row of this.selectInBox[upAxis].iterate(zone, ...box) as Iterable<
      Vector & { inventory: string }
    >) {
      const distance = floorDistance(near, row, upAxis);
      const hit = { inventoryId: row.inventory, distance: distance.value };
      if (!exceeds(distance, radius) && (!after || byDistance(after, hit) < 0)) found.push(hit);
    }
    return found
      .sort(byDistance)
      .slice(0, limit)
      .map(({ inventoryId, distance }) => {
        const place = this.get(inventoryId);
        if (!place || floorDistance(near, place, upAxis).value !== distance)
          throw new Damage('the index of places differs from its table');
        const { type, owner, x, y, z } = place;
        return { inventoryId, type, owner, position: { x, y, z }, zone, distance };
      });
  }
}

function byDistance(a: NonNullable<NearbySearch['after']>, b: typeof a): number {
  return (
    a.distance - b.distance || Number(a.inventoryId > b.inventoryId) - Number(a.inventoryId < b.inventoryId)
  );
}
