const KIB = 1024;
const MIB = 1024 * KIB;

/** Every fixed limit that a user can meet. docs/api.md lists them. */
export const LIMITS = {
  idLength: 128,
  textLength: 256,
  tags: 16,
  commandBytes: 512 * KIB,
  operations: 200,
  inventoriesPerCommand: 16,
  /** EventStoreDB takes 1 MiB in one append; the rest is left for the receipt. */
  commitBytes: 900 * KIB,
  stacksPerInventory: 10_000,
  attributeBytes: 4 * KIB,
  jsonLevels: 16,
  /** With three decimals, this is as far as a JSON number stays exact. */
  weight: 1e12,
  speedMultiplier: 1000,
  catalogItems: 50_000,
  catalogBytes: 16 * MIB,
  /** Parsing takes about 250 bytes of memory for each. */
  yamlTokens: 5_000_000,
  containersPerType: 64,
  waitingCommands: 10_000,
  /** The rest of the queue is kept for inventories, so that no flood of moves can crowd out a trade. */
  waitingBeforeMovesAreShed: 8000,
  waitingBytes: 64 * MIB,
  /** Commands across inventories, of one player. Each takes a flush, so more would wait too long. */
  waitingTrades: 256,
  waitingRequests: 2000,
  waitingSeconds: 2,
  bodyBytesInProgress: 64 * MIB,
  connections: 20_000,
  headerBytes: 16 * KIB,
  silentSeconds: 10,
  requestSeconds: 30,
  idleSeconds: 72,
  batchEntries: 1000,
  batchBytes: 4 * MIB,
  sockets: 1000,
  feeds: 256,
  pageItems: 1000,
  waitingQueries: 64,
  exports: 4,
  provenanceDepth: 20,
} as const;
