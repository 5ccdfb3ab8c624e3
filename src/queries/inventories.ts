import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { LRUCache } from 'lru-cache';
import { refusesActor } from '../domain/inventory/access';
import type { Inventory } from '../domain/inventory/inventory';
import type { RuledInventory } from '../domain/inventory/ruled-inventory';
import { exportSave, type Save } from '../domain/inventory/saves/save';
import { viewContainer, viewInventory, viewStack, type InventoryView } from '../domain/inventory/view';
import { inventoryStream, playerStream } from '../log/streams';
import { Problem } from '../problem';
import { inventoryCommandReply, rejectionReply, reply, type Reply } from '../reply';
import { History, type Moment } from '../state/history';
import { States } from '../state/states';

const KEPT_ANSWER_BYTES = 16 * 2 ** 20;

interface KeptAnswer {
  /** A version proves nothing about state that has been loaded anew, as after a restore. */
  readonly of: WeakRef<Inventory>;
  readonly answer: Reply<InventoryView>;
}

export class GetInventory extends Query<Reply<InventoryView>> {
  constructor(
    readonly inventoryId: string,
    readonly moment?: Moment,
  ) {
    super();
  }
}

@QueryHandler(GetInventory)
export class GetInventoryHandler implements IQueryHandler<GetInventory> {
  /** Writing an answer out costs most of a read, and games poll inventories that have not changed. */
  private readonly answers = new LRUCache<string, KeptAnswer>({ maxSize: KEPT_ANSWER_BYTES });

  constructor(
    private readonly states: States,
    private readonly history: History,
  ) {}

  async execute({ inventoryId, moment }: GetInventory): Promise<Reply<InventoryView>> {
    if (moment === undefined) {
      const streams = [inventoryStream(inventoryId)];
      return await this.states.read(streams, (scene) => this.latest(scene.existingInventory(inventoryId)));
    }
    const inventory = await this.history.inventoryAt(inventoryId, moment);
    if (!inventory) throw noSuchMoment(inventoryId, moment);
    return answerAbout(inventory);
  }

  private latest(inventory: RuledInventory): Reply<InventoryView> {
    const { id, state } = inventory;
    const kept = this.answers.get(id);
    if (kept?.answer.etag === etagOf(inventory) && kept.of.deref() === state) return kept.answer;
    const answer = answerAbout(inventory);
    // Its objects take about twice as much as its text.
    this.answers.set(id, { of: new WeakRef(state), answer }, { size: 3 * answer.json.length });
    return answer;
  }
}

function etagOf({ state, rules }: RuledInventory): string {
  return `"${state.version}-${rules.version}"`;
}

function answerAbout(inventory: RuledInventory): Reply<InventoryView> & { json: string } {
  const { status, body } = reply(viewInventory(inventory));
  return { status, body, etag: etagOf(inventory), json: JSON.stringify(body) };
}

export function noSuchMoment(inventoryId: string, moment: Moment): Problem {
  const when = typeof moment === 'number' ? `version ${moment}` : moment;
  return new Problem('not_found', `There is no inventory "${inventoryId}" at ${when}.`);
}

export class OpenContainer extends Query<Reply> {
  constructor(
    readonly inventoryId: string,
    readonly containerId: string,
    readonly actor?: string,
  ) {
    super();
  }
}

@QueryHandler(OpenContainer)
export class OpenContainerHandler implements IQueryHandler<OpenContainer> {
  constructor(private readonly states: States) {}

  execute({ inventoryId, containerId, actor }: OpenContainer): Promise<Reply> {
    const streams = [inventoryStream(inventoryId), ...(actor === undefined ? [] : [playerStream(actor)])];
    return this.states.read(streams, (scene) => {
      const inventory = scene.existingInventory(inventoryId);
      if (actor !== undefined && actor !== inventory.profile.owner) {
        const whereabouts = scene.player(actor).standing?.whereabouts;
        const refusal = refusesActor(inventory, { id: actor, whereabouts, consent: [] });
        if (refusal) return rejectionReply(refusal);
      }
      const container = inventory.container(containerId);
      if (!container) throw new Problem('not_found', `"${inventoryId}" has no container "${containerId}".`);
      return reply({
        inventoryId,
        version: inventory.state.version,
        catalogVersion: inventory.rules.version,
        container: viewContainer(inventory, container),
        stacks: inventory.holdings.in(containerId).stacks.map((stack) => viewStack(inventory, stack)),
      });
    });
  }
}

export class ExportSave extends Query<Reply<Save>> {
  constructor(readonly inventoryId: string) {
    super();
  }
}

@QueryHandler(ExportSave)
export class ExportSaveHandler implements IQueryHandler<ExportSave> {
  constructor(private readonly states: States) {}

  /** The body is the save and nothing else, so that it can be loaded as it is. */
  execute({ inventoryId }: ExportSave): Promise<Reply<Save>> {
    return this.states.read([inventoryStream(inventoryId)], (scene) => {
      return { status: 200, body: exportSave(scene.existingInventory(inventoryId)) };
    });
  }
}

export class GetCommandOutcome extends Query<Reply> {
  constructor(
    readonly inventoryId: string,
    readonly commandId: string,
  ) {
    super();
  }
}

@QueryHandler(GetCommandOutcome)
export class GetCommandOutcomeHandler implements IQueryHandler<GetCommandOutcome> {
  constructor(private readonly history: History) {}

  async execute({ inventoryId, commandId }: GetCommandOutcome): Promise<Reply> {
    const record = await this.history.command(inventoryId, commandId);
    if (!record)
      throw new Problem('not_found', `"${inventoryId}" has no command with the key "${commandId}".`);
    return { ...inventoryCommandReply(record), replayed: true };
  }
}
