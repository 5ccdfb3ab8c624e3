import { Controller, Req, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { CreateInventory, CreateInventoryRequest } from '../commands/inventory/create-inventory';
import { InventoryCommandRequest, RunOperations } from '../commands/inventory/run-operations';
import { DEFAULT_ZONE } from '../domain/movement/geometry';
import { GetDifference, ListInventoryEvents } from '../queries/histories';
import { ExportSave, GetCommandOutcome, GetInventory, OpenContainer } from '../queries/inventories';
import { FindNearby } from '../queries/nearby';
import { bodyOf, envelopeOf, idOf, keyInPath, listQueryOf, queryOf, send } from './exchange';
import { InventoryDifference, NearbyPage, TimelinePage } from './history-replies';
import {
  CommandQuery,
  ContainerQuery,
  DiffQuery,
  InventoryQuery,
  NearbyQuery,
  TimelineQuery,
} from './query-shapes';
import { AcceptedCommand, Inventory, OpenedContainer, SavedInventory } from './reply-shapes';
import { Route } from './route';

@Controller('game/inventories')
export class InventoriesController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Route('PUT', ':id', {
    access: 'command',
    summary: 'Create an inventory, or find that it exists with just these values',
    body: CreateInventoryRequest,
    replies: { 200: Inventory, 201: Inventory },
  })
  async createInventory(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    const command = new CreateInventory(
      envelopeOf(request, 'unused'),
      bodyOf(request, CreateInventoryRequest),
    );
    send(response, await this.commands.execute(command));
  }

  @Route('POST', ':id/commands', {
    access: 'command',
    summary: 'Run operations, all or nothing',
    key: 'required',
    query: CommandQuery,
    body: InventoryCommandRequest,
    replies: { 200: AcceptedCommand },
  })
  async runCommand(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    const { dryRun, include } = queryOf<CommandQuery>(request);
    const body = bodyOf(request, InventoryCommandRequest);
    const envelope = dryRun ? envelopeOf(request, 'optional', true) : envelopeOf(request, 'required');
    send(response, await this.commands.execute(new RunOperations(envelope, body, include === 'inventory')));
  }

  @Route('GET', ':id/commands/:key', {
    access: 'read',
    summary: 'Get the answer that a command was given',
    replies: { 200: AcceptedCommand },
  })
  async getCommandOutcome(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    send(response, await this.queries.execute(new GetCommandOutcome(idOf(request), keyInPath(request))));
  }

  @Route('GET', '', {
    access: 'read',
    summary: 'Find inventories nearby that hold something',
    query: NearbyQuery,
    replies: { 200: NearbyPage },
  })
  async findNearby(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    const [{ near, radius, zone = DEFAULT_ZONE }, paging] = listQueryOf<NearbyQuery>(request);
    send(response, await this.queries.execute(new FindNearby({ near, radius, zone }, paging)));
  }

  @Route('GET', ':id', {
    access: 'read',
    summary: 'Read an inventory, now or as it was',
    query: InventoryQuery,
    replies: { 200: Inventory },
  })
  async getInventory(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    const { version, at } = queryOf<InventoryQuery>(request);
    send(response, await this.queries.execute(new GetInventory(idOf(request), version ?? at)));
  }

  @Route('GET', ':id/diff', {
    access: 'read',
    summary: 'See what changed between two versions or times',
    query: DiffQuery,
    replies: { 200: InventoryDifference },
  })
  async getDifference(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    const { from, to } = queryOf<DiffQuery>(request);
    send(response, await this.queries.execute(new GetDifference(idOf(request), from, to)));
  }

  @Route('GET', ':id/events', {
    access: 'read',
    summary: "List an inventory's events",
    query: TimelineQuery,
    replies: { 200: TimelinePage },
  })
  async listInventoryEvents(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    send(
      response,
      await this.queries.execute(
        new ListInventoryEvents(idOf(request), ...listQueryOf<TimelineQuery>(request)),
      ),
    );
  }

  @Route('GET', ':id/containers/:container', {
    access: 'read',
    summary: "Read one container's direct contents",
    query: ContainerQuery,
    replies: { 200: OpenedContainer },
  })
  async openContainer(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    const query = new OpenContainer(
      idOf(request),
      idOf(request, 'container'),
      queryOf<ContainerQuery>(request).actor,
    );
    send(response, await this.queries.execute(query));
  }

  @Route('GET', ':id/save', { access: 'read', summary: 'Export a save', replies: { 200: SavedInventory } })
  async exportSave(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    send(response, await this.queries.execute(new ExportSave(idOf(request))));
  }
}
