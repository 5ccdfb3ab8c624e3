// Generated from the OpenAPI document by `npm run generate`. Do not edit.

export const ROUTES = {
  createInventory: ['PUT', '/game/inventories/{id}'],
  getInventory: ['GET', '/game/inventories/{id}'],
  runCommand: ['POST', '/game/inventories/{id}/commands'],
  getCommandOutcome: ['GET', '/game/inventories/{id}/commands/{key}'],
  findNearby: ['GET', '/game/inventories'],
  getDifference: ['GET', '/game/inventories/{id}/diff'],
  listInventoryEvents: ['GET', '/game/inventories/{id}/events'],
  openContainer: ['GET', '/game/inventories/{id}/containers/{container}'],
  exportSave: ['GET', '/game/inventories/{id}/save'],
  teleport: ['POST', '/game/players/{id}/teleport'],
  move: ['POST', '/game/players/{id}/move'],
  getPosition: ['GET', '/game/players/{id}/position'],
  listPlayerHistory: ['GET', '/game/players/{id}/history'],
  runBatch: ['POST', '/game/batch'],
  openSocket: ['GET', '/game/socket'],
  followEvents: ['GET', '/events'],
  getCatalog: ['GET', '/catalog'],
  publishCatalog: ['PUT', '/catalog'],
  listRejections: ['GET', '/audit/rejections'],
  summariseRejections: ['GET', '/audit/rejections/summary'],
  listCommands: ['GET', '/audit/commands'],
  listRepeatedReferences: ['GET', '/audit/commands/references'],
  listSuspects: ['GET', '/audit/suspects'],
  search: ['GET', '/audit/search'],
  whatIf: ['POST', '/audit/what-if'],
  traceStack: ['GET', '/audit/stacks/{stackId}'],
  getEconomy: ['GET', '/telemetry/economy'],
  listHolders: ['GET', '/telemetry/holders'],
  exportLedger: ['GET', '/telemetry/export/ledger'],
  exportRejections: ['GET', '/telemetry/export/rejections'],
  exportMoves: ['GET', '/telemetry/export/moves'],
  startRebuild: ['POST', '/admin/rebuild'],
  startVerify: ['POST', '/admin/verify'],
  getJob: ['GET', '/admin/jobs/{id}'],
  getMetrics: ['GET', '/metrics'],
  live: ['GET', '/health/live'],
  ready: ['GET', '/health/ready'],
  getLag: ['GET', '/health/lag'],
  getCaller: ['GET', '/caller'],
  redeemTicket: ['POST', '/caller/ticket'],
} as const;

export const REASON_CODES = [
  'invalid_quantity',
  'invalid_item',
  'invalid_currency',
  'invalid_recipe',
  'invalid_inventory_type',
  'unknown_inventory',
  'unknown_stack',
  'unknown_container',
  'unknown_command',
  'invalid_slot',
  'inventory_exists',
  'inventory_not_empty',
  'inventory_full',
  'container_full',
  'insufficient_quantity',
  'insufficient_funds',
  'max_owned_exceeded',
  'balance_limit_exceeded',
  'slot_occupied',
  'slot_mismatch',
  'not_stackable',
  'stack_full',
  'container_cycle',
  'container_not_empty',
  'same_source_and_target',
  'not_owner',
  'out_of_reach',
  'out_of_bounds',
  'inventory_frozen',
  'version_conflict',
  'invalid_save',
  'already_applied',
  'already_reverted',
  'command_too_large',
  'stale_move',
  'overweight',
  'horizontal_step_exceeded',
  'vertical_step_exceeded',
  'speed_exceeded',
] as const;

/** Those of a command, and teleport. */
export const OPS = [
  'add',
  'remove',
  'move',
  'swap',
  'split',
  'merge',
  'equip',
  'unequip',
  'transfer',
  'credit',
  'debit',
  'pay',
  'craft',
  'setAttributes',
  'resize',
  'create',
  'reset',
  'load',
  'freeze',
  'unfreeze',
  'revert',
  'teleport',
] as const;

export const EVENT_TYPES = [
  'InventoryCreated',
  'InventoryFrozen',
  'InventoryUnfrozen',
  'ItemAdded',
  'ItemRemoved',
  'ItemSent',
  'ItemReceived',
  'ItemMoved',
  'ItemEquipped',
  'ItemUnequipped',
  'StackSplit',
  'StackMerged',
  'AttributesChanged',
  'ContainerResized',
  'CurrencyCredited',
  'CurrencyDebited',
  'CurrencySent',
  'CurrencyReceived',
  'CommandReverted',
  'CommandAccepted',
  'CommandRejected',
  'PlayerTeleported',
  'PlayerMoved',
  'MoveRejected',
] as const;

export interface paths {
  '/game/inventories/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read an inventory, now or as it was
     * @description Roles: backend, analyst, ops.
     */
    get: operations['getInventory'];
    /**
     * Create an inventory, or find that it exists with just these values
     * @description Roles: backend, ops.
     */
    put: operations['createInventory'];
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/game/inventories/{id}/commands': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Run operations, all or nothing
     * @description Roles: backend, ops.
     */
    post: operations['runCommand'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/game/inventories/{id}/commands/{key}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get the answer that a command was given
     * @description Roles: backend, analyst, ops.
     */
    get: operations['getCommandOutcome'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/game/inventories': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Find inventories nearby that hold something
     * @description Roles: backend, analyst, ops.
     */
    get: operations['findNearby'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/game/inventories/{id}/diff': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * See what changed between two versions or times
     * @description Roles: backend, analyst, ops.
     */
    get: operations['getDifference'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/game/inventories/{id}/events': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List an inventory's events
     * @description Roles: backend, analyst, ops.
     */
    get: operations['listInventoryEvents'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/game/inventories/{id}/containers/{container}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read one container's direct contents
     * @description Roles: backend, analyst, ops.
     */
    get: operations['openContainer'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/game/inventories/{id}/save': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Export a save
     * @description Roles: backend, analyst, ops.
     */
    get: operations['exportSave'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/game/players/{id}/teleport': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Spawn, respawn or portal a player
     * @description Roles: backend, ops.
     */
    post: operations['teleport'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/game/players/{id}/move': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Check and apply one step
     * @description Roles: backend, ops.
     */
    post: operations['move'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/game/players/{id}/position': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read a player's position, now or as it was
     * @description Roles: backend, analyst, ops.
     */
    get: operations['getPosition'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/game/players/{id}/history': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List a player's moves, inventory events and acts, in one timeline
     * @description Roles: backend, analyst, ops.
     */
    get: operations['listPlayerHistory'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/game/batch': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Run many entries, each of which succeeds or fails alone
     * @description Roles: backend, ops.
     */
    post: operations['runBatch'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/game/socket': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Open a WebSocket: each frame is an Entry with a ref, and is answered by an EntryResult
     * @description Roles: backend, analyst, ops.
     */
    get: operations['openSocket'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/events': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Follow committed events, as server-sent CloudEvents
     * @description Roles: backend, analyst, ops.
     */
    get: operations['followEvents'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/catalog': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read the catalog
     * @description Roles: backend, analyst, ops.
     */
    get: operations['getCatalog'];
    /**
     * Publish the next catalog version
     * @description Roles: ops.
     */
    put: operations['publishCatalog'];
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/audit/rejections': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List rejections with their evidence
     * @description Roles: analyst, ops.
     */
    get: operations['listRejections'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/audit/rejections/summary': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Count rejections against all attempts
     * @description Roles: analyst, ops.
     */
    get: operations['summariseRejections'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/audit/commands': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List accepted inventory commands
     * @description Roles: analyst, ops.
     */
    get: operations['listCommands'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/audit/commands/references': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Rank the references that an inventory got more than once
     * @description Roles: analyst, ops.
     */
    get: operations['listRepeatedReferences'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/audit/suspects': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Rank players by movement incidents
     * @description Roles: analyst, ops.
     */
    get: operations['listSuspects'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/audit/search': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Find players, inventories, references and stacks by part of their id
     * @description Roles: analyst, ops.
     */
    get: operations['search'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/audit/what-if': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Judge recorded moves under other rules
     * @description Roles: analyst, ops.
     */
    post: operations['whatIf'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/audit/stacks/{stackId}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Trace where a stack came from and went
     * @description Roles: analyst, ops.
     */
    get: operations['traceStack'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/telemetry/economy': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Balance the sources and sinks of an item or currency
     * @description Roles: analyst, ops.
     */
    get: operations['getEconomy'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/telemetry/holders': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Rank the holders of an item or currency
     * @description Roles: analyst, ops.
     */
    get: operations['listHolders'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/telemetry/export/ledger': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Export every gain and loss
     * @description Roles: analyst, ops.
     */
    get: operations['exportLedger'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/telemetry/export/rejections': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Export rejections
     * @description Roles: analyst, ops.
     */
    get: operations['exportRejections'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/telemetry/export/moves': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Export every move and teleport that was asked for
     * @description Roles: analyst, ops.
     */
    get: operations['exportMoves'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/admin/rebuild': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Start rebuilding the projections
     * @description Roles: ops.
     */
    post: operations['startRebuild'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/admin/verify': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Start checking the log and the projections
     * @description Roles: ops.
     */
    post: operations['startVerify'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/admin/jobs/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * See how a rebuild or check is going
     * @description Roles: ops.
     */
    get: operations['getJob'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/metrics': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Scrape metrics, in the Prometheus text format
     * @description Roles: analyst, ops.
     */
    get: operations['getMetrics'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/health/live': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Whether the process answers
     * @description Needs no key.
     */
    get: operations['live'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/health/ready': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Whether it can take commands
     * @description Needs no key.
     */
    get: operations['ready'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/health/lag': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Tell how far each projection is behind the log
     * @description Roles: analyst, ops.
     */
    get: operations['getLag'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/caller': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Tell the name and role of the caller's key
     * @description Roles: backend, analyst, ops.
     */
    get: operations['getCaller'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/caller/ticket': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Exchange the ticket of the console's sign-in link for a key
     * @description Needs no key.
     */
    post: operations['redeemTicket'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
}
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    FieldError: {
      path: string;
      message: string;
      /** Format: int64 */
      line?: number;
    };
    /**
     * @description - `invalid_quantity`: Invalid quantity
     *     - `invalid_item`: Unknown or retired item
     *     - `invalid_currency`: Unknown or retired currency
     *     - `invalid_recipe`: Unknown or retired recipe
     *     - `invalid_inventory_type`: Unknown or retired inventory type
     *     - `unknown_inventory`: No such inventory
     *     - `unknown_stack`: No such stack
     *     - `unknown_container`: No such container
     *     - `unknown_command`: No such command
     *     - `invalid_slot`: No such slot
     *     - `inventory_exists`: The inventory already exists
     *     - `inventory_not_empty`: The inventory is not empty
     *     - `inventory_full`: The inventory is full
     *     - `container_full`: The container is full
     *     - `insufficient_quantity`: Not enough items
     *     - `insufficient_funds`: Not enough currency
     *     - `max_owned_exceeded`: Too many of this item
     *     - `balance_limit_exceeded`: The balance would pass its limit
     *     - `slot_occupied`: The slot is taken
     *     - `slot_mismatch`: The item does not belong there
     *     - `not_stackable`: The stacks do not match
     *     - `stack_full`: The stack is full
     *     - `container_cycle`: A bag cannot go inside itself
     *     - `container_not_empty`: The container is not empty
     *     - `same_source_and_target`: Source and target are the same
     *     - `not_owner`: The actor does not own the inventory
     *     - `out_of_reach`: The inventory is out of reach
     *     - `out_of_bounds`: Out of bounds
     *     - `inventory_frozen`: The inventory is frozen
     *     - `version_conflict`: The inventory has another version
     *     - `invalid_save`: The save has problems
     *     - `already_applied`: Already applied
     *     - `already_reverted`: Already reverted
     *     - `command_too_large`: The command changes too much at once
     *     - `stale_move`: The move is out of date
     *     - `overweight`: The player carries too much
     *     - `horizontal_step_exceeded`: The step is too long
     *     - `vertical_step_exceeded`: The step is too steep
     *     - `speed_exceeded`: The player moves too fast
     * @enum {string}
     */
    ReasonCode:
      | 'invalid_quantity'
      | 'invalid_item'
      | 'invalid_currency'
      | 'invalid_recipe'
      | 'invalid_inventory_type'
      | 'unknown_inventory'
      | 'unknown_stack'
      | 'unknown_container'
      | 'unknown_command'
      | 'invalid_slot'
      | 'inventory_exists'
      | 'inventory_not_empty'
      | 'inventory_full'
      | 'container_full'
      | 'insufficient_quantity'
      | 'insufficient_funds'
      | 'max_owned_exceeded'
      | 'balance_limit_exceeded'
      | 'slot_occupied'
      | 'slot_mismatch'
      | 'not_stackable'
      | 'stack_full'
      | 'container_cycle'
      | 'container_not_empty'
      | 'same_source_and_target'
      | 'not_owner'
      | 'out_of_reach'
      | 'out_of_bounds'
      | 'inventory_frozen'
      | 'version_conflict'
      | 'invalid_save'
      | 'already_applied'
      | 'already_reverted'
      | 'command_too_large'
      | 'stale_move'
      | 'overweight'
      | 'horizontal_step_exceeded'
      | 'vertical_step_exceeded'
      | 'speed_exceeded';
    Point: {
      /** Format: double */
      x: number;
      /** Format: double */
      y: number;
      /** Format: double */
      z: number;
    };
    Retired: {
      /** @enum {string} */
      kind: 'item' | 'currency' | 'inventoryType' | 'container' | 'slot' | 'recipe';
      id: string;
      /** @description The inventory type of a container or slot. */
      of?: string;
    };
    ProblemDocument: {
      /** @enum {integer} */
      schemaVersion: 1;
      type: string;
      title: string;
      /** Format: int64 */
      status: number;
      detail: string;
      /** @description For a malformed request. */
      errors?: components['schemas']['FieldError'][];
      /** @description Only for a rule's rejection. */
      reasonCode?: components['schemas']['ReasonCode'];
      /** @description The evidence, in numbers. */
      details?: {
        [key: string]: unknown;
      };
      commandId?: string | null;
      /** Format: int64 */
      operationIndex?: number;
      playerId?: string;
      /** @description Where a player whose move was rejected really is. */
      position?: components['schemas']['Point'];
      zone?: string;
      /** Format: int64 */
      sequence?: number;
      /** Format: int64 */
      epoch?: number;
      /** @description What a catalog would drop. */
      retired?: components['schemas']['Retired'][];
      /**
       * Format: int64
       * @description The catalog's present version.
       */
      version?: number;
    };
    CreateInventoryRequest: {
      /** @description An inventory type of the catalog. */
      type: string;
      /** @description A player id. By default, the inventory's own id. */
      owner?: string;
      /** @description With a position, an actor must be within reach. */
      position?: components['schemas']['Point'];
      zone?: string;
      /** @enum {integer} */
      schemaVersion?: 1;
    };
    Stack: {
      id: string;
      itemId: string;
      /** Format: int64 */
      quantity: number;
      displayName: string;
      art: string;
      container: string;
      /** Format: int64 */
      slotIndex: number;
      /** @description For an equipped stack. */
      slotName?: string;
      attributes: {
        [key: string]: unknown;
      };
      retired?: boolean;
    };
    Container: {
      id: string;
      slots?: number | string[];
      /** Format: int64 */
      maxItems?: number;
      /** Format: double */
      maxWeight?: number;
      accepts?: string[];
      forbids?: string[];
      retired?: boolean;
      /** Format: int64 */
      totalItems: number;
      /** Format: double */
      totalWeight: number;
    };
    Inventory: {
      /** @enum {integer} */
      schemaVersion: 1;
      inventoryId: string;
      /** Format: int64 */
      version: number;
      /** Format: int64 */
      catalogVersion: number;
      stacks: components['schemas']['Stack'][];
      type: string;
      owner: string;
      position?: components['schemas']['Point'];
      zone?: string;
      frozen: boolean;
      /** Format: double */
      weight: number;
      overweight: boolean;
      currencies: {
        [key: string]: number;
      };
      /** @description Root containers, then bags. */
      containers: components['schemas']['Container'][];
    };
    InventoryCommandRequest: {
      /** @enum {integer} */
      schemaVersion?: 1;
      /** @description They run in order, and commit together or not at all. */
      operations: components['schemas']['Operation'][];
      /** @description The player whose own intent this is. Ownership and reach are then checked. */
      actor?: string;
      /** @description Inventories of others that the actor may touch. */
      consent?: string[];
      /** @description The version that each inventory must have. */
      expectedVersions?: {
        [key: string]: number;
      };
      /** @description At most one accepted command of this inventory may carry this token. */
      once?: string;
      /** @description Why it happened: loot, shop, quest. */
      cause?: string;
      /** @description The game's own id for what happened. */
      reference?: string;
      tags?: {
        [key: string]: string;
      };
    };
    OperationResult: {
      /** Format: int64 */
      requested: number;
      /** Format: int64 */
      done: number;
    };
    Adjustment: {
      /** Format: int64 */
      operationIndex: number;
      path: string;
      reasonCode: components['schemas']['ReasonCode'];
      message: string;
      /** Format: int64 */
      requested?: number;
      /** Format: int64 */
      done?: number;
    };
    AcceptedCommand: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description The key; null in a dry run without one. */
      commandId: string | null;
      /** @description Of each inventory touched. */
      versions: {
        [key: string]: number;
      };
      events: components['schemas']['InventoryEvent'][];
      /** @description One for each operation. */
      results: components['schemas']['OperationResult'][];
      /** @description What a load changed or waived. */
      adjustments?: components['schemas']['Adjustment'][];
      /** @description With include=inventory. */
      inventory?: components['schemas']['Inventory'];
    };
    Nearby: {
      inventoryId: string;
      type: string;
      owner: string;
      position: components['schemas']['Point'];
      zone: string;
      /** Format: double */
      distance: number;
    };
    NearbyPage: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description The cursor of the next page; null on the last. */
      next: string | null;
      /** @description Nearest first. */
      items: components['schemas']['Nearby'][];
    };
    ItemChange: {
      /** Format: int64 */
      before: number;
      /** Format: int64 */
      after: number;
      /** Format: int64 */
      change: number;
      itemId: string;
    };
    CurrencyChange: {
      /** Format: int64 */
      before: number;
      /** Format: int64 */
      after: number;
      /** Format: int64 */
      change: number;
      currency: string;
    };
    StackChange: {
      id: string;
      before: components['schemas']['Stack'] | null;
      after: components['schemas']['Stack'] | null;
    };
    InventoryDifference: {
      /** @enum {integer} */
      schemaVersion: 1;
      inventoryId: string;
      /** Format: int64 */
      fromVersion: number;
      /** Format: int64 */
      toVersion: number;
      items: components['schemas']['ItemChange'][];
      currencies: components['schemas']['CurrencyChange'][];
      stacks: components['schemas']['StackChange'][];
    };
    TimelineEntry: {
      /** Format: date-time */
      at: string;
      /** @description For people; its wording may change. */
      text: string;
      /** @enum {string} */
      type:
        | 'InventoryCreated'
        | 'InventoryFrozen'
        | 'InventoryUnfrozen'
        | 'ItemAdded'
        | 'ItemRemoved'
        | 'ItemSent'
        | 'ItemReceived'
        | 'ItemMoved'
        | 'ItemEquipped'
        | 'ItemUnequipped'
        | 'StackSplit'
        | 'StackMerged'
        | 'AttributesChanged'
        | 'ContainerResized'
        | 'CurrencyCredited'
        | 'CurrencyDebited'
        | 'CurrencySent'
        | 'CurrencyReceived'
        | 'CommandReverted'
        | 'CommandAccepted'
        | 'CommandRejected'
        | 'PlayerTeleported'
        | 'PlayerMoved'
        | 'MoveRejected';
      inventoryId?: string;
      playerId?: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version?: number;
      /** Format: int64 */
      operationIndex?: number | null;
      data: {
        [key: string]: unknown;
      };
      /** @description The inventory or player in the path of the command, to which its key belongs. */
      subjectId: string;
      commandId: string | null;
      caller: string;
      actor?: string;
      cause?: string;
      reference?: string;
      tags?: {
        [key: string]: string;
      };
      /** Format: int64 */
      catalogVersion: number;
      traceparent?: string;
    };
    TimelinePage: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description The cursor of the next page; null on the last. */
      next: string | null;
      /** @description Oldest first. */
      items: components['schemas']['TimelineEntry'][];
    };
    OpenedContainer: {
      /** @enum {integer} */
      schemaVersion: 1;
      inventoryId: string;
      /** Format: int64 */
      version: number;
      /** Format: int64 */
      catalogVersion: number;
      stacks: components['schemas']['Stack'][];
      container: components['schemas']['Container'];
    };
    SavedInventory: {
      currencies: {
        [key: string]: number;
      };
      items: {
        [key: string]: number;
      };
      equipped: {
        [key: string]: string;
      };
      stacks: components['schemas']['Stack'][];
      /** @description The sizes of resized containers. */
      slots?: {
        [key: string]: number;
      };
    };
    TeleportRequest: {
      /** @enum {integer} */
      schemaVersion?: 1;
      target: components['schemas']['Point'];
      /**
       * Format: date-time
       * @description When the game saw it. By default, and at the latest, the time of receipt.
       */
      at?: string;
      tags?: {
        [key: string]: string;
      };
      /** @description By default the player stays in their zone; a new player starts in "default". */
      zone?: string;
    };
    Violation: {
      reasonCode: components['schemas']['ReasonCode'];
      detail: string;
      /** @description The evidence, in numbers. */
      details: {
        [key: string]: unknown;
      };
    };
    PlayerPosition: {
      /** @enum {integer} */
      schemaVersion: 1;
      playerId: string;
      position: components['schemas']['Point'];
      zone: string;
      /** Format: int64 */
      sequence: number;
      /** Format: int64 */
      epoch: number;
      /** @description What would have refused a move that was not enforced. */
      violation?: components['schemas']['Violation'];
    };
    MoveRequest: {
      /** @enum {integer} */
      schemaVersion?: 1;
      target: components['schemas']['Point'];
      /**
       * Format: date-time
       * @description When the game saw it. By default, and at the latest, the time of receipt.
       */
      at?: string;
      tags?: {
        [key: string]: string;
      };
      /**
       * Format: int64
       * @description The epoch that the last teleport answered. An older one makes the move stale.
       */
      epoch?: number;
      /**
       * Format: double
       * @description Scales the step caps and the speed for this move.
       */
      speedMultiplier?: number;
    };
    BatchRequest: {
      /** @enum {integer} */
      schemaVersion?: 1;
      commands: components['schemas']['Entry'][];
    };
    EntryResult: {
      /**
       * Format: int64
       * @description In a batch.
       */
      index?: number;
      /** @description Null for a frame whose own cannot be read. */
      ref?: (string | number) | null;
      /**
       * Format: int64
       * @description As the single route would answer.
       */
      status: number;
      /** @description As the single route would answer. */
      body: {
        [key: string]: unknown;
      };
      /** @description True if it repeats the first answer to this key. */
      replayed?: boolean;
    };
    BatchResults: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description In the order of the entries. */
      results: components['schemas']['EntryResult'][];
    };
    CloudEvent: {
      /**
       * @default 1.0
       * @enum {string}
       */
      specversion: '1.0';
      /** @description Opaque. Resume with it. */
      id: string;
      source: string;
      /** @enum {string} */
      type:
        | 'InventoryCreated'
        | 'InventoryFrozen'
        | 'InventoryUnfrozen'
        | 'ItemAdded'
        | 'ItemRemoved'
        | 'ItemSent'
        | 'ItemReceived'
        | 'ItemMoved'
        | 'ItemEquipped'
        | 'ItemUnequipped'
        | 'StackSplit'
        | 'StackMerged'
        | 'AttributesChanged'
        | 'ContainerResized'
        | 'CurrencyCredited'
        | 'CurrencyDebited'
        | 'CurrencySent'
        | 'CurrencyReceived'
        | 'CommandReverted'
        | 'CommandAccepted'
        | 'CommandRejected'
        | 'PlayerTeleported'
        | 'PlayerMoved'
        | 'MoveRejected'
        | 'CatalogPublished';
      /** @description The inventory or player. */
      subject?: string;
      /** Format: date-time */
      time: string;
      /**
       * @default application/json
       * @enum {string}
       */
      datacontenttype: 'application/json';
      traceparent?: string;
      data: components['schemas']['GameEvent'];
    };
    ItemDefaults: {
      /** @description What containers accept or forbid it by. */
      slotKind?: string;
      /** Format: double */
      weight?: number;
      /**
       * Format: int64
       * @description Null is unlimited.
       */
      stackMax?: number | null;
    };
    StackArt: {
      /** Format: int64 */
      from: number;
      art: string;
    };
    BagLimits: {
      /**
       * Format: int64
       * @description Stacks at any depth. 125 if neither this nor slots is given.
       */
      maxItems?: number | null;
      /** Format: double */
      maxWeight?: number | null;
      /** @description The slot kinds allowed as direct children. */
      accepts?: string[];
      /** @description The slot kinds banned at any depth. */
      forbids?: string[];
      /** Format: int64 */
      slots?: number;
    };
    ItemDefinition: {
      /** @description What containers accept or forbid it by. */
      slotKind?: string;
      /** Format: double */
      weight?: number;
      /**
       * Format: int64
       * @description Null is unlimited.
       */
      stackMax?: number | null;
      id: string;
      name?: string;
      plural?: string;
      stackArt?: components['schemas']['StackArt'][];
      /**
       * Format: int64
       * @description In one inventory, unless its type is shared.
       */
      maxOwned?: number | null;
      equipSlot?: string | string[];
      /** @description Makes it a bag. */
      holds?: components['schemas']['BagLimits'];
      /** @description The game's own. */
      data?: {
        [key: string]: unknown;
      };
    };
    CurrencyDefinition: {
      id: string;
      name?: string;
      /** Format: int64 */
      max?: number | null;
    };
    ContainerDefinition: {
      /**
       * Format: int64
       * @description Stacks at any depth. 125 if neither this nor slots is given.
       */
      maxItems?: number | null;
      /** Format: double */
      maxWeight?: number | null;
      /** @description The slot kinds allowed as direct children. */
      accepts?: string[];
      /** @description The slot kinds banned at any depth. */
      forbids?: string[];
      id: string;
      /** @description A number, or names for equipment. */
      slots?: number | string[];
    };
    InventoryTypeDefinition: {
      id: string;
      /** @description Any actor within reach may use it. */
      shared?: boolean;
      /**
       * Format: double
       * @description Above this the player cannot move.
       */
      carryWeight?: number | null;
      containers: components['schemas']['ContainerDefinition'][];
    };
    Ingredient: {
      itemId?: string;
      /** Format: int64 */
      quantity?: number;
      attributes?:
        | {
            [key: string]: unknown;
          }
        | 'any';
      currency?: string;
      /** Format: int64 */
      amount?: number;
    };
    RecipeDefinition: {
      id: string;
      inputs: components['schemas']['Ingredient'][];
      outputs: components['schemas']['Ingredient'][];
    };
    Box: {
      min: components['schemas']['Point'];
      max: components['schemas']['Point'];
    };
    ZoneDefinition: {
      /**
       * Format: double
       * @description By default, maxVerticalStep.
       */
      maxFallStep?: number | null;
      /** Format: double */
      burstSeconds?: number;
      /** Format: double */
      maxLagSeconds?: number | null;
      /** Format: double */
      reach?: number | null;
      /** @enum {string} */
      upAxis?: 'y' | 'z';
      /** @description Inclusive. */
      bounds?: components['schemas']['Box'] | null;
      /** @description False applies each move and records what would have refused it. */
      enforce?: boolean;
      /** Format: double */
      maxHorizontalStep?: number | null;
      /** Format: double */
      maxVerticalStep?: number | null;
      /** Format: double */
      maxSpeed?: number | null;
      id: string;
    };
    MovementDefinition: {
      /**
       * Format: double
       * @description By default, maxVerticalStep.
       */
      maxFallStep?: number | null;
      /** Format: double */
      burstSeconds?: number;
      /** Format: double */
      maxLagSeconds?: number | null;
      /** Format: double */
      reach?: number | null;
      /** @enum {string} */
      upAxis?: 'y' | 'z';
      /** @description Inclusive. */
      bounds?: components['schemas']['Box'] | null;
      /** @description False applies each move and records what would have refused it. */
      enforce?: boolean;
      /**
       * Format: double
       * @description Null switches the check off.
       */
      maxHorizontalStep: number | null;
      /**
       * Format: double
       * @description Null switches the check off.
       */
      maxVerticalStep: number | null;
      /**
       * Format: double
       * @description Horizontal units a second. Null switches the check off.
       */
      maxSpeed: number | null;
      zones?: components['schemas']['ZoneDefinition'][];
    };
    Catalog: {
      itemDefaults?: components['schemas']['ItemDefaults'];
      items: components['schemas']['ItemDefinition'][];
      currencies?: components['schemas']['CurrencyDefinition'][];
      /** @description By default, the starter's. */
      inventoryTypes?: components['schemas']['InventoryTypeDefinition'][];
      recipes?: components['schemas']['RecipeDefinition'][];
      /** @description By default, the starter's. */
      movement?: components['schemas']['MovementDefinition'];
    };
    CatalogVersion: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** Format: int64 */
      version: number;
      catalog: components['schemas']['Catalog'];
    };
    Strain: {
      /** @description The limit that is passed, or "retired". */
      rule: string;
      id: string;
      /** Format: double */
      held?: number;
      /** Format: double */
      limit?: number;
    };
    StrainedInventory: {
      inventoryId: string;
      strains: components['schemas']['Strain'][];
    };
    Impact: {
      /** Format: int64 */
      checked: number;
      /** Format: int64 */
      count: number;
      /** @description The first 100. */
      inventories: components['schemas']['StrainedInventory'][];
    };
    CatalogPublication: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** Format: int64 */
      version: number;
      /** @description False for a catalog identical to the present one. */
      changed: boolean;
      retired: components['schemas']['Retired'][];
      /** @description In a dry run: who would newly hold something retired or above a limit. */
      affected?: components['schemas']['Impact'];
    };
    AuditedRejection: {
      /** Format: date-time */
      at: string;
      /** @description The inventory or player in the path. */
      subjectId: string;
      commandId: string | null;
      /** @description The name of the API key. */
      caller: string;
      actor: string | null;
      cause: string | null;
      reference: string | null;
      tags: {
        [key: string]: string;
      };
      zone: string | null;
      /** Format: int64 */
      catalogVersion: number;
      /** @enum {string} */
      kind: 'move' | 'inventory';
      op: string | null;
      /** Format: int64 */
      operationIndex: number | null;
      reasonCode: components['schemas']['ReasonCode'];
      /** @description False if the move was applied all the same. */
      enforced: boolean;
      detail: string;
      details: {
        [key: string]: unknown;
      };
      request: {
        [key: string]: unknown;
      };
      /**
       * Format: int64
       * @description The inventory's at that moment.
       */
      version: number | null;
      /**
       * Format: int64
       * @description The player's at that moment.
       */
      sequence: number | null;
      /** @description Where the player stood. */
      position: components['schemas']['Point'] | null;
    };
    RejectionPage: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description The cursor of the next page; null on the last. */
      next: string | null;
      /**
       * Format: date-time
       * @description The time of the last command in view.
       */
      asOf: string;
      /** @description False if telemetry lags, so that later commands are missing. */
      isCurrent: boolean;
      /** @description The cursor, for order=oldest, of what is committed after this answer. */
      resume: string;
      items: components['schemas']['AuditedRejection'][];
    };
    RejectionCount: {
      /**
       * Format: date-time
       * @description Of the interval.
       */
      start?: string;
      reasonCode?: components['schemas']['ReasonCode'];
      subjectId?: string;
      zone?: string | null;
      /** Format: int64 */
      catalogVersion?: number;
      /** @description name:value */
      tag?: string | null;
      /** Format: int64 */
      rejections: number;
      /**
       * Format: int64
       * @description In the same group, whatever the reason.
       */
      accepted: number;
      /**
       * Format: int64
       * @description Accepted, or refused for any reason.
       */
      attempts: number;
      /**
       * Format: double
       * @description rejections / attempts
       */
      rate: number;
    };
    SummaryPage: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description The cursor of the next page; null on the last. */
      next: string | null;
      /**
       * Format: date-time
       * @description The time of the last command in view.
       */
      asOf: string;
      /** @description False if telemetry lags, so that later commands are missing. */
      isCurrent: boolean;
      items: components['schemas']['RejectionCount'][];
    };
    GoodsChange: {
      /** @enum {string} */
      kind: 'source' | 'sink' | 'transfer' | 'correction';
      inventoryId: string;
      itemId: string | null;
      currency: string | null;
      stackId: string | null;
      /**
       * Format: int64
       * @description Negative for a loss.
       */
      quantity: number;
      counterparty: string | null;
    };
    AuditedCommand: {
      /** Format: date-time */
      at: string;
      /** @description The inventory or player in the path. */
      subjectId: string;
      commandId: string | null;
      /** @description The name of the API key. */
      caller: string;
      actor: string | null;
      cause: string | null;
      reference: string | null;
      tags: {
        [key: string]: string;
      };
      zone: string | null;
      /** Format: int64 */
      catalogVersion: number;
      /** @description Whether it reverted another. */
      isRevert: boolean;
      isReverted: boolean;
      /** Format: int64 */
      changeCount: number;
      /** @description The first 20. */
      changes: components['schemas']['GoodsChange'][];
    };
    CommandPage: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description The cursor of the next page; null on the last. */
      next: string | null;
      /**
       * Format: date-time
       * @description The time of the last command in view.
       */
      asOf: string;
      /** @description False if telemetry lags, so that later commands are missing. */
      isCurrent: boolean;
      /** @description The cursor, for order=oldest, of what is committed after this answer. */
      resume: string;
      items: components['schemas']['AuditedCommand'][];
    };
    RepeatedReference: {
      reference: string;
      cause: string | null;
      /**
       * Format: int64
       * @description Commands after the first to each inventory.
       */
      repeats: number;
      /**
       * Format: int64
       * @description That got a repeat.
       */
      inventories: number;
      /** Format: date-time */
      firstAt: string;
      /** Format: date-time */
      lastAt: string;
    };
    ReferencePage: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description The cursor of the next page; null on the last. */
      next: string | null;
      /**
       * Format: date-time
       * @description The time of the last command in view.
       */
      asOf: string;
      /** @description False if telemetry lags, so that later commands are missing. */
      isCurrent: boolean;
      items: components['schemas']['RepeatedReference'][];
    };
    Suspect: {
      playerId: string;
      /**
       * Format: int64
       * @description Rejections in a row are one. Stale moves are none.
       */
      incidents: number;
      /**
       * Format: int64
       * @description The moves in those incidents.
       */
      violations: number;
      /** @description Incidents by the reason that began them. */
      reasons: {
        [key: string]: number;
      };
      /** Format: date-time */
      firstAt: string | null;
      /** Format: date-time */
      lastAt: string | null;
      /**
       * Format: double
       * @description Of those too long or too fast.
       */
      longestStep: number | null;
      /** Format: int64 */
      acceptedMoves: number;
      /** Format: int64 */
      staleMoves: number;
      /**
       * Format: double
       * @description The longest between the game seeing a move and its receipt.
       */
      maxLagSeconds: number;
      /** @description What began the last three incidents. */
      examples: components['schemas']['AuditedRejection'][];
    };
    SuspectPage: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description The cursor of the next page; null on the last. */
      next: string | null;
      /**
       * Format: date-time
       * @description The time of the last command in view.
       */
      asOf: string;
      /** @description False if telemetry lags, so that later commands are missing. */
      isCurrent: boolean;
      items: components['schemas']['Suspect'][];
    };
    SearchMatch: {
      /** @enum {string} */
      kind: 'player' | 'inventory' | 'reference' | 'stack';
      id: string;
    };
    SearchPage: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description The cursor of the next page; null on the last. */
      next: string | null;
      /**
       * Format: date-time
       * @description The time of the last command in view.
       */
      asOf: string;
      /** @description False if telemetry lags, so that later commands are missing. */
      isCurrent: boolean;
      /** @description Exact matches first. */
      items: components['schemas']['SearchMatch'][];
    };
    MovementChanges: {
      /**
       * Format: double
       * @description By default, maxVerticalStep.
       */
      maxFallStep?: number | null;
      /** Format: double */
      burstSeconds?: number;
      /** Format: double */
      maxLagSeconds?: number | null;
      /** Format: double */
      reach?: number | null;
      /** @enum {string} */
      upAxis?: 'y' | 'z';
      /** @description Inclusive. */
      bounds?: components['schemas']['Box'] | null;
      /** @description False applies each move and records what would have refused it. */
      enforce?: boolean;
      /** Format: double */
      maxHorizontalStep?: number | null;
      /** Format: double */
      maxVerticalStep?: number | null;
      /** Format: double */
      maxSpeed?: number | null;
      /** @description Changes to the zones with these ids. */
      zones?: components['schemas']['ZoneDefinition'][];
    };
    WhatIfRequest: {
      /** @enum {integer} */
      schemaVersion?: 1;
      /** @description The rules to change. The rest stay as they were. */
      movement: components['schemas']['MovementChanges'];
      /**
       * Format: date-time
       * @description From this time on.
       */
      from?: string;
      /**
       * Format: date-time
       * @description Before this time.
       */
      to?: string;
      /** @description Only this player. */
      subjectId?: string;
    };
    ChangedOutcome: {
      /** Format: date-time */
      at: string;
      /** @enum {string} */
      op: 'move' | 'teleport';
      zone: string;
      position: components['schemas']['Point'] | null;
      target: components['schemas']['Point'];
      /** @description The recorded reason code. */
      was: string | null;
      wouldBe: components['schemas']['Violation'] | null;
    };
    AffectedPlayer: {
      playerId: string;
      /** Format: int64 */
      attempts: number;
      /** Format: int64 */
      newlyRefused: number;
      /** Format: int64 */
      newlyCleared: number;
      /** @description The first that changes. */
      example: components['schemas']['ChangedOutcome'];
    };
    WhatIfPage: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description The cursor of the next page; null on the last. */
      next: string | null;
      /**
       * Format: date-time
       * @description The time of the last command in view.
       */
      asOf: string;
      /** @description False if telemetry lags, so that later commands are missing. */
      isCurrent: boolean;
      /** Format: int64 */
      attempts: number;
      /** Format: int64 */
      newlyRefused: number;
      /** Format: int64 */
      newlyCleared: number;
      /**
       * Format: int64
       * @description For whom anything changes.
       */
      players: number;
      items: components['schemas']['AffectedPlayer'][];
    };
    StackStep: {
      /** Format: date-time */
      at: string;
      /** @description The inventory or player in the path. */
      subjectId: string;
      commandId: string | null;
      /** @description The name of the API key. */
      caller: string;
      actor: string | null;
      cause: string | null;
      reference: string | null;
      tags: {
        [key: string]: string;
      };
      zone: string | null;
      /** Format: int64 */
      catalogVersion: number;
      /** Format: int64 */
      operationIndex: number;
      event: string;
      /** @enum {string} */
      kind: 'source' | 'sink' | 'transfer' | 'correction' | 'regroup';
      inventoryId: string;
      itemId: string | null;
      /** @description In a craft. */
      currency: string | null;
      stackId: string | null;
      /**
       * Format: int64
       * @description Negative for what left the stack.
       */
      quantity: number;
      counterparty: string | null;
      /** @description The stack at the other end. */
      counterpartyStackId: string | null;
      recipeId: string | null;
    };
    ProvenancePage: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description The cursor of the next page; null on the last. */
      next: string | null;
      /**
       * Format: date-time
       * @description The time of the last command in view.
       */
      asOf: string;
      /** @description False if telemetry lags, so that later commands are missing. */
      isCurrent: boolean;
      /** @description False if the trail goes on past the depth, or past 500 stacks. */
      isComplete: boolean;
      /** @description Oldest first. */
      items: components['schemas']['StackStep'][];
    };
    Flow: {
      /**
       * Format: date-time
       * @description Of the interval.
       */
      start?: string;
      /** @description The whole supply as the interval began. */
      opening?: string;
      /** @description The whole supply as it ended. */
      closing?: string;
      cause: string | null;
      sources: string;
      sinks: string;
    };
    EconomyPage: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description The cursor of the next page; null on the last. */
      next: string | null;
      /**
       * Format: date-time
       * @description The time of the last command in view.
       */
      asOf: string;
      /** @description False if telemetry lags, so that later commands are missing. */
      isCurrent: boolean;
      /** @description In digits, since it can pass 2^53. */
      opening: string;
      /** @description In digits, since it can pass 2^53. */
      sources: string;
      /** @description In digits, since it can pass 2^53. */
      sinks: string;
      /** @description opening + sources - sinks */
      closing: string;
      /** @description By interval and cause. */
      items: components['schemas']['Flow'][];
    };
    Holder: {
      inventoryId: string;
      /** Format: int64 */
      quantity: number;
    };
    HolderPage: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description The cursor of the next page; null on the last. */
      next: string | null;
      /**
       * Format: date-time
       * @description The time of the last command in view.
       */
      asOf: string;
      /** @description False if telemetry lags, so that later commands are missing. */
      isCurrent: boolean;
      items: components['schemas']['Holder'][];
    };
    JobProgress: {
      step: string;
      /** Format: int64 */
      done: number;
      /** Format: int64 */
      total?: number;
    };
    Finding: {
      /** @enum {string} */
      part: 'log' | 'invariants' | 'conservation' | 'snapshots' | 'telemetry';
      message: string;
    };
    JobResult: {
      /** Format: int64 */
      commits: number;
      /** Format: int64 */
      events?: number;
      /** Format: int64 */
      streams?: number;
      /**
       * Format: int64
       * @description Of a verify: 0 if all is sound.
       */
      faultCount?: number;
      /** @description The first few of each part. */
      faults?: components['schemas']['Finding'][];
      /** @description What could not be checked. */
      skipped?: components['schemas']['Finding'][];
    };
    JobState: {
      /** @enum {integer} */
      schemaVersion: 1;
      id: string;
      /** @enum {string} */
      kind: 'rebuild' | 'verify';
      /** @enum {string} */
      status: 'running' | 'done' | 'failed';
      progress: components['schemas']['JobProgress'];
      result?: components['schemas']['JobResult'];
      error?: string;
    };
    Health: {
      /**
       * @default ok
       * @enum {string}
       */
      status: 'ok';
    };
    ProjectionLag: {
      /** @enum {integer} */
      schemaVersion: 1;
      /**
       * Format: double
       * @description In seconds: 0 if it is current, else the age of its last command. Null if it is down.
       */
      snapshots: number | null;
      /**
       * Format: double
       * @description In seconds: 0 if it is current, else the age of its last command. Null if it is down.
       */
      telemetry: number | null;
    };
    CallerIdentity: {
      /** @enum {integer} */
      schemaVersion: 1;
      name: string;
      /** @enum {string} */
      role: 'backend' | 'analyst' | 'ops';
    };
    TicketRequest: {
      /** @enum {integer} */
      schemaVersion?: 1;
      /** @description From the fragment of a sign-in link. */
      ticket: string;
    };
    ConsoleKey: {
      /** @enum {integer} */
      schemaVersion: 1;
      /** @description Of an ops key that lasts until the service stops. */
      secret: string;
    };
    Place: {
      /** @description A root container's id, or a bag's stack id. */
      container: string;
      /**
       * Format: int64
       * @description From 0. By default, the lowest empty slot.
       */
      slotIndex?: number;
    };
    AddOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'add';
      itemId: string;
      /** Format: int64 */
      quantity: number;
      attributes?: {
        [key: string]: unknown;
      };
      to?: components['schemas']['Place'];
      /** @description Do as much as possible, perhaps nothing, instead of being rejected. */
      partial?: boolean;
    };
    RemoveOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      stackId?: string;
      itemId?: string;
      /** @description Which stacks to take. By default, only those without attributes. */
      attributes?:
        | {
            [key: string]: unknown;
          }
        | 'any';
      /** @description Take only from this container and the bags in it. */
      from?: string;
      /** @description Do as much as possible, perhaps nothing, instead of being rejected. */
      partial?: boolean;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'remove';
      /** Format: int64 */
      quantity: number;
    };
    MoveOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'move';
      stackId: string;
      to: components['schemas']['Place'];
    };
    SwapOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'swap';
      stackId: string;
      withStackId: string;
      withInventoryId?: string;
    };
    SplitOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'split';
      stackId: string;
      /**
       * Format: int64
       * @description What the new stack takes.
       */
      quantity: number;
      to?: components['schemas']['Place'];
    };
    MergeOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'merge';
      stackId: string;
      intoStackId: string;
    };
    EquipOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'equip' | 'unequip';
      stackId: string;
    };
    TransferOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      stackId?: string;
      itemId?: string;
      /** @description Which stacks to take. By default, only those without attributes. */
      attributes?:
        | {
            [key: string]: unknown;
          }
        | 'any';
      /** @description Take only from this container and the bags in it. */
      from?: string;
      /** @description Do as much as possible, perhaps nothing, instead of being rejected. */
      partial?: boolean;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'transfer';
      toInventoryId: string;
      to?: components['schemas']['Place'];
      /** Format: int64 */
      quantity?: number;
      /**
       * @description Every stack, but no currency.
       * @enum {boolean}
       */
      all?: true;
      /** @description Items, stacks or containers that stay. */
      except?: string[];
    };
    BalanceOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'credit' | 'debit';
      currency: string;
      /** Format: int64 */
      amount: number;
      /** @description Do as much as possible, perhaps nothing, instead of being rejected. */
      partial?: boolean;
    };
    PayOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'pay';
      currency: string;
      /** Format: int64 */
      amount: number;
      toInventoryId: string;
    };
    CraftOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'craft';
      recipeId: string;
      /** Format: int64 */
      times?: number;
    };
    SetAttributesOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'setAttributes';
      stackId: string;
      attributes: {
        [key: string]: unknown;
      };
    };
    ResizeOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'resize';
      container: string;
      /** Format: int64 */
      slots: number;
    };
    CreateOperation: {
      /** @description An inventory type of the catalog. */
      type: string;
      /** @description A player id. By default, the inventory's own id. */
      owner?: string;
      /** @description With a position, an actor must be within reach. */
      position?: components['schemas']['Point'];
      zone?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'create';
      inventoryId: string;
    };
    ResetOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'reset';
    };
    LoadOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      op: 'load';
      save: {
        [key: string]: unknown;
      };
      /**
       * @description By default strict. Only ops may use keep.
       * @enum {string}
       */
      mode?: 'strict' | 'repair' | 'keep';
    };
    FreezeOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description Only for ops. (enum property replaced by openapi-typescript)
       * @enum {string}
       */
      op: 'freeze' | 'unfreeze';
      note: string;
    };
    RevertOperation: {
      /** @description By default, the inventory in the path. */
      inventoryId?: string;
      /** @description Names the last stack made or filled, for later operations to use as "@name". */
      as?: string;
      /**
       * @description Only for ops. (enum property replaced by openapi-typescript)
       * @enum {string}
       */
      op: 'revert';
      /** @description The key of an accepted command of this inventory. */
      commandId: string;
      note: string;
      /** @description Do as much as possible, perhaps nothing, instead of being rejected. */
      partial?: boolean;
    };
    InventoryEntry: {
      /** @enum {integer} */
      schemaVersion?: 1;
      /** @description They run in order, and commit together or not at all. */
      operations: components['schemas']['Operation'][];
      /** @description The player whose own intent this is. Ownership and reach are then checked. */
      actor?: string;
      /** @description Inventories of others that the actor may touch. */
      consent?: string[];
      /** @description The version that each inventory must have. */
      expectedVersions?: {
        [key: string]: number;
      };
      /** @description At most one accepted command of this inventory may carry this token. */
      once?: string;
      /** @description Why it happened: loot, shop, quest. */
      cause?: string;
      /** @description The game's own id for what happened. */
      reference?: string;
      tags?: {
        [key: string]: string;
      };
      /** @description Echoed by its result. Required on the socket. */
      ref?: string | number;
      /** @description As the header of that name. */
      traceparent?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: 'inventory';
      inventoryId: string;
      /** @description The idempotency key. Required, but for a dry run. */
      commandId?: string;
      dryRun?: boolean;
      /** @enum {string} */
      include?: 'inventory';
    };
    CreateEntry: {
      /** @description An inventory type of the catalog. */
      type: string;
      /** @description A player id. By default, the inventory's own id. */
      owner?: string;
      /** @description With a position, an actor must be within reach. */
      position?: components['schemas']['Point'];
      zone?: string;
      /** @enum {integer} */
      schemaVersion?: 1;
      /** @description Echoed by its result. Required on the socket. */
      ref?: string | number;
      /** @description As the header of that name. */
      traceparent?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: 'create';
      inventoryId: string;
    };
    MoveEntry: {
      /** @enum {integer} */
      schemaVersion?: 1;
      target: components['schemas']['Point'];
      /**
       * Format: date-time
       * @description When the game saw it. By default, and at the latest, the time of receipt.
       */
      at?: string;
      tags?: {
        [key: string]: string;
      };
      /**
       * Format: int64
       * @description The epoch that the last teleport answered. An older one makes the move stale.
       */
      epoch?: number;
      /**
       * Format: double
       * @description Scales the step caps and the speed for this move.
       */
      speedMultiplier?: number;
      /** @description Echoed by its result. Required on the socket. */
      ref?: string | number;
      /** @description As the header of that name. */
      traceparent?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: 'move';
      playerId: string;
      /** @description The idempotency key. */
      commandId?: string;
    };
    TeleportEntry: {
      /** @enum {integer} */
      schemaVersion?: 1;
      target: components['schemas']['Point'];
      /**
       * Format: date-time
       * @description When the game saw it. By default, and at the latest, the time of receipt.
       */
      at?: string;
      tags?: {
        [key: string]: string;
      };
      /** @description By default the player stays in their zone; a new player starts in "default". */
      zone?: string;
      /** @description Echoed by its result. Required on the socket. */
      ref?: string | number;
      /** @description As the header of that name. */
      traceparent?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: 'teleport';
      playerId: string;
      /** @description The idempotency key. */
      commandId?: string;
    };
    OpenEntry: {
      /** @enum {integer} */
      schemaVersion?: 1;
      /** @description Echoed by its result. Required on the socket. */
      ref?: string | number;
      /** @description As the header of that name. */
      traceparent?: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: 'open';
      inventoryId: string;
      container: string;
      actor?: string;
    };
    Profile: {
      type: string;
      owner: string;
      position?: components['schemas']['Point'];
      zone?: string;
    };
    InventoryCreated: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'InventoryCreated';
      data: components['schemas']['Profile'];
    };
    Note: {
      note: string;
    };
    InventoryFrozen: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'InventoryFrozen';
      data: components['schemas']['Note'];
    };
    InventoryUnfrozen: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'InventoryUnfrozen';
      data: components['schemas']['Note'];
    };
    PlacedStack: {
      stackId: string;
      itemId: string;
      attributes: {
        [key: string]: unknown;
      };
      /**
       * Format: int64
       * @description How many the event is about.
       */
      quantity: number;
      container: string;
      /** Format: int64 */
      slotIndex: number;
      /**
       * Format: int64
       * @description A resized bag's size.
       */
      slots?: number;
    };
    StackGainOrLoss: {
      stackId: string;
      itemId: string;
      attributes: {
        [key: string]: unknown;
      };
      /**
       * Format: int64
       * @description How many the event is about.
       */
      quantity: number;
      container: string;
      /** Format: int64 */
      slotIndex: number;
      /**
       * Format: int64
       * @description A resized bag's size.
       */
      slots?: number;
      /** Format: int64 */
      resultingQuantity: number;
      /** @description In a craft. */
      recipeId?: string;
      /** @description What a transferred bag holds, at any depth. */
      contents?: components['schemas']['PlacedStack'][];
    };
    ItemAdded: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'ItemAdded';
      data: components['schemas']['StackGainOrLoss'];
    };
    ItemRemoved: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'ItemRemoved';
      data: components['schemas']['StackGainOrLoss'];
    };
    Slot: {
      container: string;
      /** Format: int64 */
      slotIndex: number;
    };
    StackDeparture: {
      stackId: string;
      itemId: string;
      attributes: {
        [key: string]: unknown;
      };
      /**
       * Format: int64
       * @description How many the event is about.
       */
      quantity: number;
      container: string;
      /** Format: int64 */
      slotIndex: number;
      /**
       * Format: int64
       * @description A resized bag's size.
       */
      slots?: number;
      /** Format: int64 */
      resultingQuantity: number;
      /** @description In a craft. */
      recipeId?: string;
      /** @description What a transferred bag holds, at any depth. */
      contents?: components['schemas']['PlacedStack'][];
      toInventoryId: string;
      toStackId: string;
      to: components['schemas']['Slot'];
    };
    ItemSent: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'ItemSent';
      data: components['schemas']['StackDeparture'];
    };
    StackArrival: {
      stackId: string;
      itemId: string;
      attributes: {
        [key: string]: unknown;
      };
      /**
       * Format: int64
       * @description How many the event is about.
       */
      quantity: number;
      container: string;
      /** Format: int64 */
      slotIndex: number;
      /**
       * Format: int64
       * @description A resized bag's size.
       */
      slots?: number;
      /** Format: int64 */
      resultingQuantity: number;
      /** @description In a craft. */
      recipeId?: string;
      /** @description What a transferred bag holds, at any depth. */
      contents?: components['schemas']['PlacedStack'][];
      fromInventoryId: string;
      fromStackId: string;
      from: components['schemas']['Slot'];
    };
    ItemReceived: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'ItemReceived';
      data: components['schemas']['StackArrival'];
    };
    StackShift: {
      stackId: string;
      itemId: string;
      attributes: {
        [key: string]: unknown;
      };
      /**
       * Format: int64
       * @description How many the event is about.
       */
      quantity: number;
      from: components['schemas']['Slot'];
      to: components['schemas']['Slot'];
      /** @description The same as stackId if it moves whole. */
      toStackId: string;
      /** Format: int64 */
      remaining: number;
      /** Format: int64 */
      resultingQuantity: number;
    };
    ItemMoved: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'ItemMoved';
      data: components['schemas']['StackShift'];
    };
    ItemEquipped: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'ItemEquipped';
      data: components['schemas']['StackShift'];
    };
    ItemUnequipped: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'ItemUnequipped';
      data: components['schemas']['StackShift'];
    };
    StackSplit: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'StackSplit';
      data: components['schemas']['StackShift'];
    };
    StackMerged: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'StackMerged';
      data: components['schemas']['StackShift'];
    };
    AttributeChange: {
      stackId: string;
      itemId: string;
      attributes: {
        [key: string]: unknown;
      };
      /**
       * Format: int64
       * @description How many the event is about.
       */
      quantity: number;
      container: string;
      /** Format: int64 */
      slotIndex: number;
      /**
       * Format: int64
       * @description A resized bag's size.
       */
      slots?: number;
      previousAttributes: {
        [key: string]: unknown;
      };
    };
    AttributesChanged: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'AttributesChanged';
      data: components['schemas']['AttributeChange'];
    };
    Resizing: {
      container: string;
      /** Format: int64 */
      slots: number;
      /** Format: int64 */
      previousSlots: number | null;
    };
    ContainerResized: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'ContainerResized';
      data: components['schemas']['Resizing'];
    };
    BalanceChange: {
      currency: string;
      /** Format: int64 */
      amount: number;
      /** Format: int64 */
      balance: number;
      /** @description In a craft. */
      recipeId?: string;
    };
    CurrencyCredited: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'CurrencyCredited';
      data: components['schemas']['BalanceChange'];
    };
    CurrencyDebited: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'CurrencyDebited';
      data: components['schemas']['BalanceChange'];
    };
    Payment: {
      currency: string;
      /** Format: int64 */
      amount: number;
      /** Format: int64 */
      balance: number;
      /** @description In a craft. */
      recipeId?: string;
      toInventoryId: string;
    };
    CurrencySent: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'CurrencySent';
      data: components['schemas']['Payment'];
    };
    Takings: {
      currency: string;
      /** Format: int64 */
      amount: number;
      /** Format: int64 */
      balance: number;
      /** @description In a craft. */
      recipeId?: string;
      fromInventoryId: string;
    };
    CurrencyReceived: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'CurrencyReceived';
      data: components['schemas']['Takings'];
    };
    Reversion: {
      note: string;
      commandId: string;
      /** Format: int64 */
      requested: number;
      /** Format: int64 */
      done: number;
    };
    CommandReverted: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'CommandReverted';
      data: components['schemas']['Reversion'];
    };
    CommandAccepted: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'CommandAccepted';
      data: {
        [key: string]: unknown;
      };
    };
    Refusal: {
      reasonCode: components['schemas']['ReasonCode'];
      detail: string;
      /** @description The evidence, in numbers. */
      details: {
        [key: string]: unknown;
      };
      op: string | null;
      /** @description As it was sent. */
      request: {
        [key: string]: unknown;
      };
    };
    CommandRejected: {
      inventoryId: string;
      /**
       * Format: int64
       * @description The inventory's, once the command is done.
       */
      version: number;
      /** Format: int64 */
      operationIndex: number | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'CommandRejected';
      data: components['schemas']['Refusal'];
    };
    Teleportation: {
      to: components['schemas']['Point'];
      zone: string;
      /** Format: int64 */
      sequence: number;
      /** Format: int64 */
      epoch: number;
      /** Format: date-time */
      at: string;
      /** @description What would have refused it, had the rules been enforced. */
      violation?: components['schemas']['Violation'];
      from: components['schemas']['Point'] | null;
      fromZone: string | null;
      /** Format: date-time */
      notBefore: string | null;
    };
    PlayerTeleported: {
      playerId: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'PlayerTeleported';
      data: components['schemas']['Teleportation'];
    };
    Step: {
      to: components['schemas']['Point'];
      zone: string;
      /** Format: int64 */
      sequence: number;
      /** Format: int64 */
      epoch: number;
      /** Format: date-time */
      at: string;
      /** @description What would have refused it, had the rules been enforced. */
      violation?: components['schemas']['Violation'];
      from: components['schemas']['Point'];
      /** Format: double */
      speedMultiplier: number;
      /**
       * Format: double
       * @description Distance left to spend.
       */
      budget: number | null;
    };
    PlayerMoved: {
      playerId: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'PlayerMoved';
      data: components['schemas']['Step'];
    };
    Whereabouts: {
      position: components['schemas']['Point'];
      zone: string;
      /** Format: int64 */
      sequence: number;
      /** Format: int64 */
      epoch: number;
    };
    RefusedStep: {
      reasonCode: components['schemas']['ReasonCode'];
      detail: string;
      /** @description The evidence, in numbers. */
      details: {
        [key: string]: unknown;
      };
      /** @enum {string} */
      op: 'move' | 'teleport';
      /** @description As it was sent. */
      request: {
        [key: string]: unknown;
      };
      /** Format: date-time */
      at: string;
      stays: components['schemas']['Whereabouts'] | null;
      /** Format: double */
      budget: number | null;
    };
    MoveRejected: {
      playerId: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'MoveRejected';
      data: components['schemas']['RefusedStep'];
    };
    Publication: {
      /**
       * Format: int64
       * @description GET /catalog has the catalog itself.
       */
      version: number;
    };
    CatalogPublished: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: 'CatalogPublished';
      data: components['schemas']['Publication'];
    };
    Operation:
      | components['schemas']['AddOperation']
      | components['schemas']['RemoveOperation']
      | components['schemas']['MoveOperation']
      | components['schemas']['SwapOperation']
      | components['schemas']['SplitOperation']
      | components['schemas']['MergeOperation']
      | components['schemas']['EquipOperation']
      | components['schemas']['TransferOperation']
      | components['schemas']['BalanceOperation']
      | components['schemas']['PayOperation']
      | components['schemas']['CraftOperation']
      | components['schemas']['SetAttributesOperation']
      | components['schemas']['ResizeOperation']
      | components['schemas']['CreateOperation']
      | components['schemas']['ResetOperation']
      | components['schemas']['LoadOperation']
      | components['schemas']['FreezeOperation']
      | components['schemas']['RevertOperation'];
    Entry:
      | components['schemas']['InventoryEntry']
      | components['schemas']['CreateEntry']
      | components['schemas']['MoveEntry']
      | components['schemas']['TeleportEntry']
      | components['schemas']['OpenEntry'];
    InventoryEvent:
      | components['schemas']['InventoryCreated']
      | components['schemas']['InventoryFrozen']
      | components['schemas']['InventoryUnfrozen']
      | components['schemas']['ItemAdded']
      | components['schemas']['ItemRemoved']
      | components['schemas']['ItemSent']
      | components['schemas']['ItemReceived']
      | components['schemas']['ItemMoved']
      | components['schemas']['ItemEquipped']
      | components['schemas']['ItemUnequipped']
      | components['schemas']['StackSplit']
      | components['schemas']['StackMerged']
      | components['schemas']['AttributesChanged']
      | components['schemas']['ContainerResized']
      | components['schemas']['CurrencyCredited']
      | components['schemas']['CurrencyDebited']
      | components['schemas']['CurrencySent']
      | components['schemas']['CurrencyReceived']
      | components['schemas']['CommandReverted']
      | components['schemas']['CommandAccepted']
      | components['schemas']['CommandRejected'];
    GameEvent:
      | components['schemas']['InventoryCreated']
      | components['schemas']['InventoryFrozen']
      | components['schemas']['InventoryUnfrozen']
      | components['schemas']['ItemAdded']
      | components['schemas']['ItemRemoved']
      | components['schemas']['ItemSent']
      | components['schemas']['ItemReceived']
      | components['schemas']['ItemMoved']
      | components['schemas']['ItemEquipped']
      | components['schemas']['ItemUnequipped']
      | components['schemas']['StackSplit']
      | components['schemas']['StackMerged']
      | components['schemas']['AttributesChanged']
      | components['schemas']['ContainerResized']
      | components['schemas']['CurrencyCredited']
      | components['schemas']['CurrencyDebited']
      | components['schemas']['CurrencySent']
      | components['schemas']['CurrencyReceived']
      | components['schemas']['CommandReverted']
      | components['schemas']['CommandAccepted']
      | components['schemas']['CommandRejected']
      | components['schemas']['PlayerTeleported']
      | components['schemas']['PlayerMoved']
      | components['schemas']['MoveRejected']
      | components['schemas']['CatalogPublished'];
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
  getInventory: {
    parameters: {
      query?: {
        /** @description As it was at this time. */
        at?: string;
        /** @description As it was at this version. */
        version?: number;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Inventory'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  createInventory: {
    parameters: {
      query?: never;
      header?: {
        /** @description Kept with the events. */
        traceparent?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['CreateInventoryRequest'];
      };
    };
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Inventory'];
        };
      };
      /** @description Success. */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Inventory'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  runCommand: {
    parameters: {
      query?: {
        /** @description Answer as usual, but store nothing. No key is needed. */
        dryRun?: boolean;
        /** @description Add the inventory as the command left it. */
        include?: 'inventory';
      };
      header: {
        /** @description Kept with the events. */
        traceparent?: string;
        /** @description Makes a repeat get the first answer. 1 to 128 visible ASCII characters. */
        'Idempotency-Key': string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['InventoryCommandRequest'];
      };
    };
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AcceptedCommand'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  getCommandOutcome: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
        key: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AcceptedCommand'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  findNearby: {
    parameters: {
      query: {
        /** @description By default, 100. */
        limit?: number;
        /** @description The `next` of the page before. Send the same filters with it. */
        cursor?: string;
        /** @description x,y,z */
        near: string;
        /** @description Measured on the floor plane. */
        radius: number;
        /** @description By default, "default". */
        zone?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NearbyPage'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  getDifference: {
    parameters: {
      query: {
        /** @description A version or a time. */
        from: string;
        /** @description A version or a time. By default, now. */
        to?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['InventoryDifference'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  listInventoryEvents: {
    parameters: {
      query?: {
        /** @description By default, 100. */
        limit?: number;
        /** @description The `next` of the page before. Send the same filters with it. */
        cursor?: string;
        /** @description From this time on. */
        from?: string;
        /** @description Before this time. */
        to?: string;
        /** @description Event types, with commas between. */
        type?: string;
        itemId?: string;
        currency?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TimelinePage'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  openContainer: {
    parameters: {
      query?: {
        /** @description Answer only if this player owns the inventory, or may use it and is in reach. */
        actor?: string;
      };
      header?: never;
      path: {
        id: string;
        container: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['OpenedContainer'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  exportSave: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SavedInventory'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  teleport: {
    parameters: {
      query?: never;
      header?: {
        /** @description Kept with the events. */
        traceparent?: string;
        /** @description Makes a repeat get the first answer. 1 to 128 visible ASCII characters. */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['TeleportRequest'];
      };
    };
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PlayerPosition'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  move: {
    parameters: {
      query?: never;
      header?: {
        /** @description Kept with the events. */
        traceparent?: string;
        /** @description Makes a repeat get the first answer. 1 to 128 visible ASCII characters. */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['MoveRequest'];
      };
    };
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PlayerPosition'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  getPosition: {
    parameters: {
      query?: {
        /** @description As it was at this time. */
        at?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PlayerPosition'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  listPlayerHistory: {
    parameters: {
      query?: {
        /** @description By default, 100. */
        limit?: number;
        /** @description The `next` of the page before. Send the same filters with it. */
        cursor?: string;
        /** @description From this time on. */
        from?: string;
        /** @description Before this time. */
        to?: string;
        /** @description Event types, with commas between. */
        type?: string;
        itemId?: string;
        currency?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TimelinePage'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  runBatch: {
    parameters: {
      query?: never;
      header?: {
        /** @description Kept with the events. */
        traceparent?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['BatchRequest'];
      };
    };
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BatchResults'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  openSocket: {
    parameters: {
      query?: {
        /** @description If given, 1. */
        schemaVersion?: number;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      101: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EntryResult'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  followEvents: {
    parameters: {
      query?: {
        inventoryId?: string;
        /** @description Their moves, their own inventory, and what they did as an actor. */
        playerId?: string;
        /** @description Event types, with commas between. */
        type?: string;
        /** @description An event's id, or "start" for the whole log. By default, now. */
        after?: string;
      };
      header?: {
        /** @description As `after`, and wins over it. */
        'Last-Event-ID'?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'text/event-stream': components['schemas']['CloudEvent'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  getCatalog: {
    parameters: {
      query?: {
        /** @description By default, the latest. */
        version?: number;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CatalogVersion'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  publishCatalog: {
    parameters: {
      query?: {
        /** @description Confirm that what the catalog drops is to be retired. */
        retire?: boolean;
        /** @description Report who would be affected, and publish nothing. */
        dryRun?: boolean;
      };
      header?: {
        /** @description The version that this one was made from. */
        'If-Match'?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['Catalog'];
        'application/yaml': components['schemas']['Catalog'];
      };
    };
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CatalogPublication'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  listRejections: {
    parameters: {
      query?: {
        /** @description By default, 100. */
        limit?: number;
        /** @description The `next` of the page before. Send the same filters with it. */
        cursor?: string;
        /** @description From this time on. */
        from?: string;
        /** @description Before this time. */
        to?: string;
        /** @description The inventory or player in the path of the command. */
        subjectId?: string;
        zone?: string;
        /** @description A name, or name:value. */
        tag?: string;
        /** @description A player is the actor of their own moves. */
        actor?: string;
        cause?: string;
        reference?: string;
        kind?: 'move' | 'inventory';
        op?:
          | 'add'
          | 'remove'
          | 'move'
          | 'swap'
          | 'split'
          | 'merge'
          | 'equip'
          | 'unequip'
          | 'transfer'
          | 'credit'
          | 'debit'
          | 'pay'
          | 'craft'
          | 'setAttributes'
          | 'resize'
          | 'create'
          | 'reset'
          | 'load'
          | 'freeze'
          | 'unfreeze'
          | 'revert'
          | 'teleport';
        reasonCode?:
          | 'invalid_quantity'
          | 'invalid_item'
          | 'invalid_currency'
          | 'invalid_recipe'
          | 'invalid_inventory_type'
          | 'unknown_inventory'
          | 'unknown_stack'
          | 'unknown_container'
          | 'unknown_command'
          | 'invalid_slot'
          | 'inventory_exists'
          | 'inventory_not_empty'
          | 'inventory_full'
          | 'container_full'
          | 'insufficient_quantity'
          | 'insufficient_funds'
          | 'max_owned_exceeded'
          | 'balance_limit_exceeded'
          | 'slot_occupied'
          | 'slot_mismatch'
          | 'not_stackable'
          | 'stack_full'
          | 'container_cycle'
          | 'container_not_empty'
          | 'same_source_and_target'
          | 'not_owner'
          | 'out_of_reach'
          | 'out_of_bounds'
          | 'inventory_frozen'
          | 'version_conflict'
          | 'invalid_save'
          | 'already_applied'
          | 'already_reverted'
          | 'command_too_large'
          | 'stale_move'
          | 'overweight'
          | 'horizontal_step_exceeded'
          | 'vertical_step_exceeded'
          | 'speed_exceeded';
        /** @description False for moves that were applied all the same. */
        enforced?: boolean;
        /** @description By default, newest first. */
        order?: 'newest' | 'oldest';
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RejectionPage'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  summariseRejections: {
    parameters: {
      query?: {
        /** @description By default, 100. */
        limit?: number;
        /** @description The `next` of the page before. Send the same filters with it. */
        cursor?: string;
        /** @description From this time on. */
        from?: string;
        /** @description Before this time. */
        to?: string;
        /** @description The inventory or player in the path of the command. */
        subjectId?: string;
        zone?: string;
        /** @description A name, or name:value. */
        tag?: string;
        /** @description A player is the actor of their own moves. */
        actor?: string;
        cause?: string;
        reference?: string;
        kind?: 'move' | 'inventory';
        op?:
          | 'add'
          | 'remove'
          | 'move'
          | 'swap'
          | 'split'
          | 'merge'
          | 'equip'
          | 'unequip'
          | 'transfer'
          | 'credit'
          | 'debit'
          | 'pay'
          | 'craft'
          | 'setAttributes'
          | 'resize'
          | 'create'
          | 'reset'
          | 'load'
          | 'freeze'
          | 'unfreeze'
          | 'revert'
          | 'teleport';
        reasonCode?:
          | 'invalid_quantity'
          | 'invalid_item'
          | 'invalid_currency'
          | 'invalid_recipe'
          | 'invalid_inventory_type'
          | 'unknown_inventory'
          | 'unknown_stack'
          | 'unknown_container'
          | 'unknown_command'
          | 'invalid_slot'
          | 'inventory_exists'
          | 'inventory_not_empty'
          | 'inventory_full'
          | 'container_full'
          | 'insufficient_quantity'
          | 'insufficient_funds'
          | 'max_owned_exceeded'
          | 'balance_limit_exceeded'
          | 'slot_occupied'
          | 'slot_mismatch'
          | 'not_stackable'
          | 'stack_full'
          | 'container_cycle'
          | 'container_not_empty'
          | 'same_source_and_target'
          | 'not_owner'
          | 'out_of_reach'
          | 'out_of_bounds'
          | 'inventory_frozen'
          | 'version_conflict'
          | 'invalid_save'
          | 'already_applied'
          | 'already_reverted'
          | 'command_too_large'
          | 'stale_move'
          | 'overweight'
          | 'horizontal_step_exceeded'
          | 'vertical_step_exceeded'
          | 'speed_exceeded';
        /** @description False for moves that were applied all the same. */
        enforced?: boolean;
        /** @description By default, reason. For example, reason,tag:build,zone. */
        groupBy?: string;
        interval?: 'minute' | 'hour' | 'day' | 'week' | 'month';
        /** @description Where the intervals begin. By default, UTC. */
        timeZone?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SummaryPage'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  listCommands: {
    parameters: {
      query?: {
        /** @description By default, 100. */
        limit?: number;
        /** @description The `next` of the page before. Send the same filters with it. */
        cursor?: string;
        /** @description From this time on. */
        from?: string;
        /** @description Before this time. */
        to?: string;
        /** @description The inventory or player in the path of the command. */
        subjectId?: string;
        zone?: string;
        /** @description A name, or name:value. */
        tag?: string;
        /** @description A player is the actor of their own moves. */
        actor?: string;
        cause?: string;
        reference?: string;
        /** @description Changed what this inventory holds. */
        inventoryId?: string;
        itemId?: string;
        currency?: string;
        /** @description Only those that did again what an earlier one with the same reference did. */
        repeated?: boolean;
        /** @description By default, newest first. */
        order?: 'newest' | 'oldest';
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CommandPage'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  listRepeatedReferences: {
    parameters: {
      query?: {
        /** @description By default, 100. */
        limit?: number;
        /** @description The `next` of the page before. Send the same filters with it. */
        cursor?: string;
        /** @description From this time on. */
        from?: string;
        /** @description Before this time. */
        to?: string;
        /** @description The inventory or player in the path of the command. */
        subjectId?: string;
        zone?: string;
        /** @description A name, or name:value. */
        tag?: string;
        /** @description A player is the actor of their own moves. */
        actor?: string;
        cause?: string;
        reference?: string;
        /** @description Changed what this inventory holds. */
        inventoryId?: string;
        itemId?: string;
        currency?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ReferencePage'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  listSuspects: {
    parameters: {
      query?: {
        /** @description By default, 100. */
        limit?: number;
        /** @description The `next` of the page before. Send the same filters with it. */
        cursor?: string;
        /** @description From this time on. */
        from?: string;
        /** @description Before this time. */
        to?: string;
        /** @description The inventory or player in the path of the command. */
        subjectId?: string;
        zone?: string;
        /** @description A name, or name:value. */
        tag?: string;
        reasonCode?:
          | 'overweight'
          | 'horizontal_step_exceeded'
          | 'vertical_step_exceeded'
          | 'out_of_bounds'
          | 'speed_exceeded';
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SuspectPage'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  search: {
    parameters: {
      query: {
        /** @description By default, 100. */
        limit?: number;
        /** @description The `next` of the page before. Send the same filters with it. */
        cursor?: string;
        /** @description Any part of an id or reference, in any case, or the start of a stack id. */
        text: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SearchPage'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  whatIf: {
    parameters: {
      query?: {
        /** @description By default, 100. */
        limit?: number;
        /** @description The `next` of the page before. Send the same filters with it. */
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['WhatIfRequest'];
      };
    };
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['WhatIfPage'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  traceStack: {
    parameters: {
      query?: {
        /** @description By default, 100. */
        limit?: number;
        /** @description The `next` of the page before. Send the same filters with it. */
        cursor?: string;
        /** @description How many other stacks to follow it through. By default, 5. */
        depth?: number;
      };
      header?: never;
      path: {
        stackId: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ProvenancePage'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  getEconomy: {
    parameters: {
      query?: {
        /** @description By default, 100. */
        limit?: number;
        /** @description The `next` of the page before. Send the same filters with it. */
        cursor?: string;
        /** @description From this time on. */
        from?: string;
        /** @description Before this time. */
        to?: string;
        itemId?: string;
        currency?: string;
        interval?: 'minute' | 'hour' | 'day' | 'week' | 'month';
        /** @description Where the intervals begin. By default, UTC. */
        timeZone?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EconomyPage'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  listHolders: {
    parameters: {
      query?: {
        /** @description By default, 100. */
        limit?: number;
        /** @description The `next` of the page before. Send the same filters with it. */
        cursor?: string;
        itemId?: string;
        currency?: string;
        /** @description By default, now. */
        at?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['HolderPage'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  exportLedger: {
    parameters: {
      query: {
        format: 'parquet' | 'csv' | 'ndjson';
        /** @description From this time on. */
        from?: string;
        /** @description Before this time. */
        to?: string;
        /** @description The Next-Cursor header of an earlier export: only what came after it. */
        cursor?: string;
        itemId?: string;
        currency?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          /** @description Send it as `cursor` to get only what comes later. */
          'Next-Cursor'?: string;
          /** @description The time of the last command in view. */
          'As-Of'?: string;
          /** @description False if telemetry lags, so that later commands are left for the next export. */
          'Is-Current'?: string;
          [name: string]: unknown;
        };
        content: {
          'application/vnd.apache.parquet': string;
          'text/csv; charset=utf-8': string;
          'application/x-ndjson': string;
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  exportRejections: {
    parameters: {
      query: {
        format: 'parquet' | 'csv' | 'ndjson';
        /** @description From this time on. */
        from?: string;
        /** @description Before this time. */
        to?: string;
        /** @description The Next-Cursor header of an earlier export: only what came after it. */
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          /** @description Send it as `cursor` to get only what comes later. */
          'Next-Cursor'?: string;
          /** @description The time of the last command in view. */
          'As-Of'?: string;
          /** @description False if telemetry lags, so that later commands are left for the next export. */
          'Is-Current'?: string;
          [name: string]: unknown;
        };
        content: {
          'application/vnd.apache.parquet': string;
          'text/csv; charset=utf-8': string;
          'application/x-ndjson': string;
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  exportMoves: {
    parameters: {
      query: {
        format: 'parquet' | 'csv' | 'ndjson';
        /** @description From this time on. */
        from?: string;
        /** @description Before this time. */
        to?: string;
        /** @description The Next-Cursor header of an earlier export: only what came after it. */
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          /** @description Send it as `cursor` to get only what comes later. */
          'Next-Cursor'?: string;
          /** @description The time of the last command in view. */
          'As-Of'?: string;
          /** @description False if telemetry lags, so that later commands are left for the next export. */
          'Is-Current'?: string;
          [name: string]: unknown;
        };
        content: {
          'application/vnd.apache.parquet': string;
          'text/csv; charset=utf-8': string;
          'application/x-ndjson': string;
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  startRebuild: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['JobState'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  startVerify: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['JobState'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  getJob: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['JobState'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  getMetrics: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'text/plain': string;
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  live: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Health'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  ready: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Health'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  getLag: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ProjectionLag'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  getCaller: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CallerIdentity'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
  redeemTicket: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['TicketRequest'];
      };
    };
    responses: {
      /** @description Success. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ConsoleKey'];
        };
      };
      /** @description A rejection, or another problem. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDocument'];
        };
      };
    };
  };
}
