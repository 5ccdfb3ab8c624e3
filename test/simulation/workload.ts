import { LIMITS } from '../../src/limits';
import { throughJson } from '../domain/world';
import { catalogWith, operationFrom, PATCH_COUNT } from '../properties/generate';
import { NaiveRules, republish } from '../properties/naive-rules';
import { inModelTerms } from '../properties/simulation';

export const CHEST_PLACE = { position: { x: 0, y: 0, z: 0 }, zone: 'default' };

const CALLERS = { ops: { name: 'support', role: 'ops' }, backend: { name: 'game', role: 'backend' } };
const RECENT_COMMANDS = 40;

/** The generated catalogs, with every rule of movement in force and with chests that cannot grow for ever. */
export function simulatedCatalog(patches) {
  const catalog = catalogWith(patches);
  const chest = catalog.inventoryTypes.find(({ id }) => id === 'chest');
  if (chest) chest.containers[0].maxItems = 24;
  catalog.inventoryTypes.find(({ id }) => id === 'hero').carryWeight = 20;
  catalog.inventoryTypes.push({ id: 'vault', containers: [{ id: 'hoard', maxItems: null }] });
  const bounds = { min: { x: -12, y: -12, z: -12 }, max: { x: 12, y: 12, z: 12 } };
  const zones = [{ id: 'trial', enforce: false }];
  Object.assign(catalog.movement, { maxSpeed: 4, maxLagSeconds: 5, reach: 9, bounds, zones });
  return throughJson(catalog);
}

/** Makes what a game and its staff would send, from the state at that moment, so that most of it makes sense. */
export class Workload {
  private readonly models = new Map();
  private rules;
  private rulesVersion = 0;

  constructor(
    private readonly chance,
    private readonly referee,
    private readonly heroCount,
  ) {}

  /** Messages to send at once. Those of a burst have one subject, and so can share a commit. */
  nextBurst() {
    const { chance } = this;
    const [hero, chest] = [this.someHero(), `chest${chance.between(0, this.heroCount >> 3)}`];
    const count = chance.happens(0.25) ? chance.between(2, 6) : 1;
    const some = (make) => Array.from({ length: count }, make);
    if (chance.happens(0.04)) return [this.read(chance.oneOf([hero, chest]))];
    if (chance.happens(0.002)) return [this.publication()];
    if (chance.happens(0.0008)) return [this.oversized()];
    if (chance.happens(0.25)) return some(() => this.movement(hero));
    const missing = [hero, chest].find((id) => !this.referee.state.inventory(id).exists);
    if (missing && chance.happens(0.8)) return [this.creation(missing)];
    const cast = { ada: hero, bob: this.someHero(), chest, pile: `pile${chance.between(0, 30)}` };
    const addressed = chance.happens(0.15) ? 'chest' : 'ada';
    if (chance.happens(0.15)) return [this.trade(...(chance.happens(0.5) ? [hero, chest] : [chest, hero]))];
    return some(() => this.operations(cast, addressed));
  }

  /** A burst again, between repeats of an older command, whose answer has to be fetched from the log. */
  amidOlder(burst) {
    const { subjectId } = burst[0].envelope;
    const older = this.referee.commands.slice(-200, -6).findLast((it) => it.envelope.subjectId === subjectId);
    return older ? [older, ...burst, older] : burst;
  }

  /** An earlier command again, now and then with another body under its key. */
  repeat() {
    const { chance, referee } = this;
    const command = chance.happens(0.3) ? this.recentCommand() : chance.oneOf(referee.commands);
    if (chance.happens(0.8)) return command;
    return this.numbered(command.kind, command.envelope, command.request);
  }

  pastRead(landmark) {
    const moment = this.chance.oneOf(landmark.moments);
    return { kind: 'read', inventoryId: landmark.inventoryId, moment, landmark };
  }

  /** A few are far busier than the rest. */
  private someHero() {
    return `hero${this.chance.between(0, this.chance.happens(0.3) ? 1 : this.heroCount - 1)}`;
  }

  private recentCommand() {
    const { commands } = this.referee;
    return commands.at(-this.chance.between(1, Math.min(commands.length, RECENT_COMMANDS)));
  }

  private maybe(probability, make) {
    return this.chance.happens(probability) ? make() : undefined;
  }

  private numbered(kind, envelope, request) {
    const { commands } = this.referee;
    const number = String(commands.length);
    const command = {
      kind,
      envelope: { commandId: `c${number}`, caller: CALLERS.backend, ...envelope },
      request: throughJson({ ...request, tags: { number } }),
    };
    commands.push(command);
    return command;
  }

  private read(inventoryId) {
    const { landmarks } = this.referee;
    if (landmarks.length > 0 && this.chance.happens(0.3)) return this.pastRead(this.chance.oneOf(landmarks));
    return { kind: 'read', inventoryId };
  }

  private creation(subjectId) {
    const request = subjectId.startsWith('hero') ? { type: 'hero' } : { type: 'chest', ...CHEST_PLACE };
    return { kind: 'create', envelope: { subjectId, caller: CALLERS.backend }, request };
  }

  private publication() {
    const { chance } = this;
    const patches = Array.from({ length: chance.between(0, 4) }, () => chance.between(0, PATCH_COUNT - 1));
    const request = simulatedCatalog([...new Set(patches)].sort((a, b) => a - b));
    // As large as a catalog of many thousand items, which is stored in parts, but quick to compile.
    if (chance.happens(0.02)) request.items[0].name = 'x'.repeat(LIMITS.commitBytes);
    return { kind: 'publish', request };
  }

  private oversized() {
    const subjectId = `vault${this.referee.commands.length}`;
    const operations = [
      { op: 'create', inventoryId: subjectId, type: 'vault' },
      { op: 'add', itemId: 'lens', quantity: 9000, attributes: { story: 'x'.repeat(4000) } },
    ];
    return this.numbered('inventory', { subjectId }, { operations });
  }

  private movement(subjectId) {
    const { chance } = this;
    const whereabouts = this.referee.state.player(subjectId).standing?.whereabouts;
    const near = (from, reach) => from + chance.between(-reach, reach);
    if (chance.happens(whereabouts ? 0.15 : 0.9)) {
      const target = { x: near(0, 13), y: 0, z: near(0, 5) };
      return this.numbered(
        'teleport',
        { subjectId },
        { target, zone: chance.happens(0.15) ? 'trial' : 'default' },
      );
    }
    const { x, y, z } = (whereabouts ?? CHEST_PLACE).position;
    const target = { x: near(x, chance.happens(0.1) ? 14 : 3), y: near(y, chance.happens(0.1) ? 3 : 0), z };
    const at = this.maybe(0.2, () => new Date(Date.now() - chance.between(0, 500)).toISOString());
    return this.numbered('move', { subjectId }, { target, at, epoch: whereabouts?.epoch });
  }

  /** The generator knows four inventories by fixed names, and `cast` says who plays each. */
  private operations(cast, addressed) {
    const { chance, referee } = this;
    if (chance.happens(0.03) && referee.commands.length > 0) return this.revert();
    const inventories = Object.entries(cast).map(([role, id]) => this.modelOf(id, role));
    const operations = Array.from({ length: chance.happens(0.75) ? 1 : chance.between(2, 3) }, () => {
      const role = this.maybe(0.1, () => chance.oneOf(Object.keys(cast))) ?? addressed;
      const here = inventories.find(({ id }) => id === role);
      const dice = Array.from({ length: 16 }, () => chance.between(0, 9999));
      const forced = here.frozen ? this.maybe(0.5, () => 'unfreeze') : undefined;
      const operation = operationFrom(dice, this.naiveRules(), inventories, here, forced);
      if (role !== addressed) operation.inventoryId ??= role;
      for (const field of ['inventoryId', 'toInventoryId', 'withInventoryId', 'owner'])
        operation[field] = cast[operation[field]];
      if (operation.op === 'craft' && chance.happens(0.1)) operation.recipeId = 'alchemy';
      if (operation.op === 'create' && chance.happens(0.1)) operation.type = 'castle';
      return operation;
    });
    const subjectId = cast[addressed];
    const isOps = operations.some(({ op }) => op.endsWith('freeze'));
    const envelope = { subjectId, caller: CALLERS[isOps ? 'ops' : 'backend'], dryRun: chance.happens(0.02) };
    return this.numbered('inventory', envelope, {
      operations,
      actor: this.maybe(0.1, () => cast.ada),
      consent: this.maybe(0.5, () => [cast.bob]),
      once: this.maybe(0.04, () => `quest${chance.between(0, 9)}`),
      expectedVersions: this.maybe(0.04, () => {
        const id = chance.oneOf([subjectId, cast.bob]);
        return { [id]: referee.state.inventory(id).version };
      }),
    });
  }

  /** Random operations across inventories are mostly refused. These mostly succeed, and keep full bags changing hands. */
  private trade(subjectId, toInventoryId) {
    const [bag] = this.referee.state.inventory(subjectId).holdings.filledBags();
    const money = { currency: 'gold', amount: this.chance.between(1, 20) };
    const operations = bag
      ? [{ op: 'transfer', stackId: bag.id, toInventoryId }]
      : [
          { op: 'credit', ...money },
          { op: 'pay', ...money, toInventoryId },
        ];
    return this.numbered('inventory', { subjectId }, { operations });
  }

  private revert() {
    const { subjectId, commandId } = this.recentCommand().envelope;
    const operation = { op: 'revert', commandId, note: 'a mistake', partial: this.chance.happens(0.5) };
    const operations = this.chance.happens(0.1) ? [operation, operation] : [operation];
    return this.numbered('inventory', { subjectId, caller: CALLERS.ops }, { operations });
  }

  private modelOf(id, role) {
    const inventory = this.referee.state.inventory(id);
    if (this.models.get(id)?.version !== inventory.version)
      this.models.set(id, { version: inventory.version, model: inModelTerms(inventory) });
    const { type = 'hero', frozen, stacks, sizes } = this.models.get(id).model;
    return { id: role, type, frozen, stacks, sizes };
  }

  private naiveRules() {
    const { catalogs } = this.referee;
    while (this.rulesVersion < catalogs.length - 1)
      this.rules = new NaiveRules(republish(this.rules?.catalog, catalogs[(this.rulesVersion += 1)]));
    return this.rules;
  }
}
