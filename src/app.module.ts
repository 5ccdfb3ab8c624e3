import { Module, type DynamicModule } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { CatalogController } from './api/catalog.controller';
import { HealthController } from './api/health.controller';
import { InventoriesController } from './api/inventories.controller';
import { PlayersController } from './api/players.controller';
import { PublishCatalogHandler } from './commands/catalog/publish-catalog';
import { CreateInventoryHandler } from './commands/inventory/create-inventory';
import { RunOperationsHandler } from './commands/inventory/run-operations';
import { MovePlayerHandler, TeleportPlayerHandler } from './commands/movement/move-player';
import { GetCatalogHandler } from './queries/catalog';
import {
  ExportSaveHandler,
  GetCommandOutcomeHandler,
  GetInventoryHandler,
  OpenContainerHandler,
} from './queries/inventories';
import { GetPositionHandler } from './queries/players';

@Module({
  imports: [CqrsModule.forRoot()],
  controllers: [InventoriesController, PlayersController, CatalogController, HealthController],
  providers: [
    CreateInventoryHandler,
    RunOperationsHandler,
    MovePlayerHandler,
    TeleportPlayerHandler,
    PublishCatalogHandler,
    GetInventoryHandler,
    OpenContainerHandler,
    ExportSaveHandler,
    GetCommandOutcomeHandler,
    GetPositionHandler,
    GetCatalogHandler,
  ],
})
export class AppModule {
  /** The parts are opened and closed outside Nest, where their order is plain. Each is injected by its class. */
  static using(parts: readonly object[]): DynamicModule {
    return {
      module: AppModule,
      providers: parts.map((part) => ({ provide: part.constructor, useValue: part })),
    };
  }
}
