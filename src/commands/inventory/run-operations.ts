import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Caller } from '../../api-keys';
import { present } from '../../domain/invariant';
import { decide } from '../../domain/inventory/decide';
import { inventoriesNamed, isForOpsOnly } from '../../domain/inventory/operations';
import type { InventoryCommand, Operation } from '../../domain/inventory/operations';
import { viewInventory } from '../../domain/inventory/view';
import { LIMITS } from '../../limits';
import { bytesPerEvent, tokens } from '../../log/record';
import { inventoryStream, playerStream } from '../../log/streams';
import { malformed, notFound, Problem } from '../../problem';
import { inventoryCommandReply, reply, type Reply } from '../../reply';
import { History } from '../../state/history';
import type { Scene } from '../../state/scene';
import { Field, Optional } from '../../validation/field';
import { ID, integer, listOf, NAME, tableOf, TAGS, TEXT } from '../../validation/types';
import type { Decision, Intent, Occasion } from '../intent';
import { fingerprint, Versioned, type Envelope } from '../request';
import { Transactor } from '../transactor';
import { OPERATION } from './operation-shapes';
import { Originals } from './originals';

export class InventoryCommandRequest extends Versioned implements InventoryCommand {
  @Field(listOf(OPERATION, 1, LIMITS.operations), 'They run in order, and commit together or not at all.')
  operations!: Operation[];

  @Optional(ID, 'The player whose own intent this is. Ownership and reach are then checked.')
  actor?: string;

  @Optional(listOf(ID, 0, LIMITS.inventoriesPerCommand), 'Inventories of others that the actor may touch.')
  consent?: string[];

  @Optional(tableOf(integer(0), LIMITS.inventoriesPerCommand), 'The version that each inventory must have.')
  expectedVersions?: Record<string, number>;

  @Optional(TEXT, 'At most one accepted command of this inventory may carry this token.') once?: string;
  @Optional(NAME, 'Why it happened: loot, shop, quest.') cause?: string;
  @Optional(TEXT, "The game's own id for what happened.") reference?: string;
  @Optional(TAGS) tags?: Record<string, string>;
}

export class RunOperations extends Command<Reply> {
  constructor(
    readonly envelope: Envelope,
    readonly request: InventoryCommandRequest,
    readonly includesInventory = false,
  ) {
    super();
  }
}

@CommandHandler(RunOperations)
export class RunOperationsHandler implements ICommandHandler<RunOperations> {
  constructor(
    private readonly transactor: Transactor,
    private readonly history: History,
  ) {}

  async execute({ envelope, request, includesInventory }: RunOperations): Promise<Reply> {
    const { subjectId, caller, commandId, traceparent } = envelope;
    const { actor, cause, reference, tags, once } = request;
    checkRole(caller, request);
    const view = (scene: Scene): object => viewInventory(scene.existingInventory(subjectId));
    const isRevert = request.operations.some(({ op }) => op === 'revert');
    const originals = isRevert ? await Originals.find(this.history, subjectId, request) : undefined;
    const { record, replayed, seen } = await this.transactor.transact({
      streams: streamsOf(subjectId, request, originals),
      recalls: originals?.recalls,
      consults: actor === undefined ? undefined : [playerStream(actor)],
      provenance: { caller: caller.name, actor, cause, reference, tags, once, traceparent },
      ...fingerprint(envelope, 'operations', request),
      zoneIn: (scene) =>
        scene.inventory(subjectId).profile?.zone ??
        (actor === undefined ? undefined : scene.player(actor).standing?.whereabouts.zone),
      decide: (occasion) => decideOperations(envelope, request, occasion, originals),
      observe: includesInventory ? view : undefined,
    });

    const { status, body } = inventoryCommandReply(present(record, 'the record of a command'));
    if (!includesInventory || status !== 200) return { status, body, replayed };
    const inventory =
      seen ?? viewInventory(await this.history.inventoryAfter(subjectId, present(commandId, 'a key')));
    return { status, body: { ...body, inventory: reply(inventory).body }, replayed };
  }
}

export function decideOperations(
  { subjectId, caller }: Envelope,
  command: InventoryCommand,
  { scene, header, newId, known }: Occasion,
  originals?: Originals,
): Decision {
  const {
    operations: [first],
    actor,
    consent = [],
    once,
  } = command;
  const createsItself = first?.op === 'create' && first.inventoryId === subjectId;
  if (!createsItself && !scene.inventory(subjectId).exists) throw notFound('inventory', subjectId);
  const given = {
    rules: scene.rules,
    inventory: (id: string) => scene.inventory(id),
    pastCommand: (id: string, commandId: string) => originals?.get(id, commandId, known),
    actor:
      actor === undefined
        ? undefined
        : { id: actor, consent, whereabouts: scene.player(actor).standing?.whereabouts },
    isOps: caller.role === 'ops',
    newId,
    bytesPerEvent: () => bytesPerEvent(header),
  };
  return decide(subjectId, command, given, once === undefined ? undefined : known.get(tokens.once(once)));
}

/** Here rather than on the route, so that no other way in can skip it. */
function checkRole({ role }: Caller, { operations }: InventoryCommand): void {
  const at = role === 'ops' ? -1 : operations.findIndex(isForOpsOnly);
  if (at >= 0) throw new Problem('forbidden', `operations[${at}] needs an ops key, and this one is ${role}.`);
}

function streamsOf(subjectId: string, command: InventoryCommand, originals?: Originals): Intent['streams'] {
  const named = inventoriesNamed(subjectId, command);
  const [, ...others] = originals ? new Set([...named, ...originals.inventories]) : named;
  if (others.length >= LIMITS.inventoriesPerCommand) {
    const message = `name ${others.length + 1} inventories; the limit is ${LIMITS.inventoriesPerCommand}`;
    throw malformed([{ path: ['operations'], message }]);
  }
  return [inventoryStream(subjectId), ...others.map(inventoryStream)];
}
