/** Raise it whenever a table or what fills it changes; the file is then rebuilt. */
export const TELEMETRY_FORMAT = 1;

interface Values {
  VARCHAR: string;
  BIGINT: number;
  DOUBLE: number;
  BOOLEAN: boolean;
  /** In milliseconds since 1970. */
  TIMESTAMP: number;
}

export type ColumnType = keyof Values;
type Columns = Record<string, ColumnType>;
export type RowOf<Of extends Columns> = { readonly [Name in keyof Of]?: Values[Of[Name]] | null };

/** Every row of every table begins with these, so that no question needs a join. */
export const COMMAND_COLUMNS = {
  /** Counts the commands in the log, rejected ones too. Every instance and every rebuild counts the same. */
  position: 'BIGINT',
  time: 'TIMESTAMP',
  /** The inventory or player in the path. */
  subjectId: 'VARCHAR',
  commandId: 'VARCHAR',
  caller: 'VARCHAR',
  actor: 'VARCHAR',
  cause: 'VARCHAR',
  reference: 'VARCHAR',
  tags: 'VARCHAR',
  zone: 'VARCHAR',
  catalogVersion: 'BIGINT',
} as const satisfies Columns;

const ENTRY_COLUMNS = {
  /** Counts within the command. */
  entry: 'BIGINT',
  operationIndex: 'BIGINT',
  event: 'VARCHAR',
  kind: 'VARCHAR',
  inventoryId: 'VARCHAR',
  itemId: 'VARCHAR',
  currency: 'VARCHAR',
  stackId: 'VARCHAR',
  quantity: 'BIGINT',
  counterparty: 'VARCHAR',
  counterpartyStackId: 'VARCHAR',
  recipeId: 'VARCHAR',
} as const satisfies Columns;

const ORIGIN_COLUMNS = { fromX: 'DOUBLE', fromY: 'DOUBLE', fromZ: 'DOUBLE' } as const satisfies Columns;

/** JSON is kept as plain text, since DuckDB's own type refuses some strings that a request may hold. */
export const TABLES = {
  /** Accepted inventory commands. */
  commands: { isRevert: 'BOOLEAN' },
  reverts: { revertedIn: 'VARCHAR', revertedId: 'VARCHAR' },
  ledger: ENTRY_COLUMNS,
  /** Both ends of each split and merge. They change no total, but a stack's story needs them. */
  regroups: ENTRY_COLUMNS,
  /** Rejections, and moves that would have been if the rules were enforced. */
  rejections: {
    kind: 'VARCHAR',
    op: 'VARCHAR',
    operationIndex: 'BIGINT',
    reasonCode: 'VARCHAR',
    enforced: 'BOOLEAN',
    detail: 'VARCHAR',
    details: 'VARCHAR',
    request: 'VARCHAR',
    /** The inventory's version, or the player's sequence and position, when it was judged. */
    version: 'BIGINT',
    sequence: 'BIGINT',
    ...ORIGIN_COLUMNS,
    /** The length of a step that was too long or too fast. */
    stepLength: 'DOUBLE',
    bytes: 'BIGINT',
  },
  /** Every move and teleport that was asked for. */
  moves: {
    op: 'VARCHAR',
    accepted: 'BOOLEAN',
    reasonCode: 'VARCHAR',
    seenAt: 'TIMESTAMP',
    ...ORIGIN_COLUMNS,
    toX: 'DOUBLE',
    toY: 'DOUBLE',
    toZ: 'DOUBLE',
    speedMultiplier: 'DOUBLE',
    /** These are as the attempt left the player. */
    sequence: 'BIGINT',
    epoch: 'BIGINT',
    budget: 'DOUBLE',
    notBefore: 'TIMESTAMP',
    sentEpoch: 'BIGINT',
  },
  catalogs: { version: 'BIGINT', movement: 'VARCHAR' },
} as const satisfies Record<string, Columns>;

export type Table = keyof typeof TABLES;
export type CommandRow = RowOf<typeof COMMAND_COLUMNS>;
export type Row<Name extends Table> = RowOf<(typeof TABLES)[Name]>;

export const TABLE_NAMES = Object.keys(TABLES) as Table[];

export function columnsOf(table: Table): [name: string, type: ColumnType][] {
  return Object.entries({ ...COMMAND_COLUMNS, ...TABLES[table] });
}
