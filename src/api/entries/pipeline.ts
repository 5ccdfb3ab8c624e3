import { Injectable } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { CreateInventory } from '../../commands/inventory/create-inventory';
import { RunOperations } from '../../commands/inventory/run-operations';
import { MovePlayer, TeleportPlayer } from '../../commands/movement/move-player';
import { parseRequest, traceparentIn, type Envelope } from '../../commands/request';
import { inventoriesNamed } from '../../domain/inventory/operations';
import { malformed } from '../../problem';
import { OpenContainer } from '../../queries/inventories';
import type { Reply } from '../../reply';
import { refusesRole } from '../access';
import { ProblemFilter } from '../problem-filter';
import { Readiness } from '../readiness';
import { ENTRY, ENTRY_ACCESS, type Entry } from './entry-shapes';
import { Lanes, type Traffic } from './lanes';

/** Its `traceparent` is for entries that have none of their own. */
type Sender = Pick<Envelope, 'caller' | 'traceparent'>;

/** Answers one entry as its single route would, and never rejects. */
export type Pipeline = (entry: unknown) => Promise<Reply>;

interface Dispatch {
  readonly ids: readonly string[];
  readonly traffic: Traffic;
  readonly execute: () => Promise<Reply>;
}

@Injectable()
export class Pipelines {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly readiness: Readiness,
    private readonly problems: ProblemFilter,
  ) {}

  /** The entries given to one pipeline take effect in order for each inventory and player. */
  open(sender: Sender): Pipeline {
    const lanes = new Lanes();
    return (input) => {
      let { traceparent } = sender;
      const fail = (error: unknown): Reply => this.problems.replyTo(error, 'An entry', traceparent);
      try {
        const entry = parseRequest<Entry>(ENTRY, input);
        traceparent = traceparentIn(entry.traceparent) ?? traceparent;
        const refusal = refusesRole(sender.caller, ENTRY_ACCESS[entry.kind]);
        if (refusal) throw refusal;
        const { ids, traffic, execute } = this.dispatchOf(entry, { caller: sender.caller, traceparent });
        return lanes.run(ids, traffic, () => {
          const { refusal: unready } = this.readiness;
          return unready ? Promise.resolve(fail(unready)) : execute().catch(fail);
        });
      } catch (error) {
        return Promise.resolve(fail(error));
      }
    };
  }

  private dispatchOf(entry: Entry, { caller, traceparent }: Sender): Dispatch {
    const envelope = (subjectId: string, commandId?: string, dryRun?: boolean): Envelope => {
      return { subjectId, caller, commandId, dryRun, traceparent };
    };
    const { commands, queries } = this;
    switch (entry.kind) {
      case 'inventory': {
        const { kind, ref, traceparent: own, inventoryId, commandId, dryRun, include, ...request } = entry;
        if (commandId === undefined && !dryRun)
          throw malformed([{ path: ['commandId'], message: 'is required' }]);
        const command = new RunOperations(
          envelope(inventoryId, commandId, dryRun),
          request,
          include !== undefined,
        );
        const named = inventoriesNamed(inventoryId, request);
        const traffic = named.length > 1 ? 'trade' : 'inventory';
        return {
          ids: withActor(named, request.actor),
          // Only its original, once read, says which inventories a revert touches.
          traffic: request.operations.some(({ op }) => op === 'revert') ? 'alone' : traffic,
          execute: () => commands.execute(command),
        };
      }
      case 'create': {
        const { kind, ref, traceparent: own, inventoryId, ...request } = entry;
        const command = new CreateInventory(envelope(inventoryId), request);
        return { ids: [inventoryId], traffic: 'inventory', execute: () => commands.execute(command) };
      }
      case 'move':
      case 'teleport': {
        const { kind, ref, traceparent: own, playerId, commandId, ...request } = entry;
        const command = new (kind === 'move' ? MovePlayer : TeleportPlayer)(
          envelope(playerId, commandId),
          request,
        );
        return { ids: [playerId], traffic: 'movement', execute: () => commands.execute(command) };
      }
      case 'open': {
        const { inventoryId, container, actor } = entry;
        const query = new OpenContainer(inventoryId, container, actor);
        return {
          ids: withActor([inventoryId], actor),
          traffic: 'read',
          execute: () => queries.execute(query),
        };
      }
    }
  }
}

function withActor(ids: string[], actor: string | undefined): string[] {
  return actor === undefined || ids.includes(actor) ? ids : [...ids, actor];
}
