import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { present } from '../../domain/invariant';
import { existsAs } from '../../domain/inventory/rules/lifecycle';
import { viewInventory } from '../../domain/inventory/view';
import { inventoryStream } from '../../log/streams';
import { API_VERSION, inventoryCommandReply, reply, type Reply } from '../../reply';
import { Optional } from '../../validation/field';
import { oneOf } from '../../validation/types';
import { fingerprint, type Envelope, type Versioned } from '../request';
import { Transactor } from '../transactor';
import { InventorySpecShape } from './operation-shapes';
import { decideOperations } from './run-operations';

export class CreateInventoryRequest extends InventorySpecShape implements Versioned {
  @Optional(oneOf(API_VERSION)) schemaVersion?: number;
}

export class CreateInventory extends Command<Reply> {
  constructor(
    readonly envelope: Envelope,
    readonly request: CreateInventoryRequest,
  ) {
    super();
  }
}

/** The `create` operation, except that finding the same inventory already there is a success. */
@CommandHandler(CreateInventory)
export class CreateInventoryHandler implements ICommandHandler<CreateInventory> {
  constructor(private readonly transactor: Transactor) {}

  async execute({ envelope, request }: CreateInventory): Promise<Reply> {
    const { subjectId: inventoryId, caller, traceparent } = envelope;
    const { schemaVersion, ...spec } = request;
    const command = { operations: [{ op: 'create' as const, inventoryId, ...spec }] };
    const { record, seen } = await this.transactor.transact({
      streams: [inventoryStream(inventoryId)],
      provenance: { caller: caller.name, traceparent },
      ...fingerprint(envelope, 'create', request),
      decide: (occasion) =>
        existsAs(occasion.scene.inventory(inventoryId), spec)
          ? { events: [] }
          : decideOperations(envelope, command, occasion),
      observe: (scene) => viewInventory(scene.existingInventory(inventoryId)),
    });
    return seen ? reply(seen, record ? 201 : 200) : inventoryCommandReply(present(record, 'a rejection'));
  }
}
