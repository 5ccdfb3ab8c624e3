import { Module, type DynamicModule } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { AdminController } from './api/admin.controller';
import { AuditController } from './api/audit.controller';
import { CallerController } from './api/caller.controller';
import { CatalogController } from './api/catalog.controller';
import { EntriesController } from './api/entries/entries.controller';
import { Pipelines } from './api/entries/pipeline';
import { FeedController } from './api/feed.controller';
import { HealthController } from './api/health.controller';
import { InventoriesController } from './api/inventories.controller';
import { LagController } from './api/lag.controller';
import { MetricsController } from './api/metrics.controller';
import { PlayersController } from './api/players.controller';
import { Questions } from './api/questions';
import { TelemetryController } from './api/telemetry.controller';
import { PublishCatalogHandler } from './commands/catalog/publish-catalog';
import { CreateInventoryHandler } from './commands/inventory/create-inventory';
import { RunOperationsHandler } from './commands/inventory/run-operations';
import { MovePlayerHandler, TeleportPlayerHandler } from './commands/movement/move-player';
import { GetCatalogHandler } from './queries/catalog';
import {
  GetDifferenceHandler,
  ListInventoryEventsHandler,
  ListPlayerHistoryHandler,
} from './queries/histories';
import {
  ExportSaveHandler,
  GetCommandOutcomeHandler,
  GetInventoryHandler,
  OpenContainerHandler,
} from './queries/inventories';
import { FindNearbyHandler } from './queries/nearby';
import { GetPositionHandler } from './queries/players';
import { AskTelemetryHandler, ExportTableHandler } from './queries/telemetry';

@Module({
  imports: [CqrsModule.forRoot()],
  controllers: [
    InventoriesController,
    PlayersController,
    EntriesController,
    FeedController,
    CatalogController,
    AuditController,
    TelemetryController,
    AdminController,
    MetricsController,
    HealthController,
    LagController,
    CallerController,
  ],
  providers: [
    Pipelines,
    Questions,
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
    GetDifferenceHandler,
    ListInventoryEventsHandler,
    ListPlayerHistoryHandler,
    FindNearbyHandler,
    AskTelemetryHandler,
    ExportTableHandler,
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
