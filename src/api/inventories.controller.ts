import { Controller, Req, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { CreateInventory, CreateInventoryRequest } from '../commands/inventory/create-inventory';
import { InventoryCommandRequest, RunOperations } from '../commands/inventory/run-operations';
import { ExportSave, GetCommandOutcome, GetInventory, OpenContainer } from '../queries/inventories';
import { bodyOf, envelopeOf, idOf, keyInPath, queryOf, send } from './exchange';
import { CommandQuery, ContainerQuery } from './query-shapes';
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
    const envelope =
      dryRun === 'true' ? envelopeOf(request, 'optional', true) : envelopeOf(request, 'required');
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

  @Route('GET', ':id', { access: 'read', summary: 'Read an inventory', replies: { 200: Inventory } })
  async getInventory(@Req() request: FastifyRequest, @Res() response: FastifyReply): Promise<void> {
    send(response, await this.queries.execute(new GetInventory(idOf(request))));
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
