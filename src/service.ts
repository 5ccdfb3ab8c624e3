import { Logger } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { Keyring, newSecret, type ApiKey } from './api-keys';
import { HttpServer } from './api/http-server';
import { Readiness } from './api/readiness';
import { AppModule } from './app.module';
import { readCatalogFile } from './catalog-file';
import { seedCatalog } from './commands/catalog/seed-catalog';
import type { Environment } from './commands/intent';
import { Transactor } from './commands/transactor';
import type { Config } from './config';
import { DataFolder } from './data-folder';
import { AccessRefused, LogUnavailable } from './log/event-log';
import { openLog } from './log/open-log';
import { SetupError } from './problem';
import { Projector } from './projections/snapshots/projector';
import { SnapshotStore } from './projections/snapshots/snapshot-store';
import { History } from './state/history';
import { States } from './state/states';

const WAIT_FOR_LOG_MS = 250;
const WAITS_PER_WARNING = 40;

export const REAL_ENVIRONMENT: Environment = {
  now: () => Date.now(),
  newId: () => randomUUID(),
  backOff: (maxMs) => setTimeout(Math.random() * maxMs),
};

/** One running instance: opens the parts in order, and closes them in reverse. */
export class Service {
  url = '';
  /** Set if no keys were configured. */
  generatedKey: { readonly secret: string; readonly isNew: boolean; readonly file: string } | undefined;
  /** Resolves once it takes commands, or is stopped first. Until the log is reached, it answers 503. */
  ready: Promise<void> = Promise.resolve();
  private readonly logger = new Logger('Stowage');
  private readonly closers: (() => unknown)[] = [];

  private constructor(
    private readonly config: Config,
    private readonly environment: Environment,
  ) {}

  /** Resolves once it listens. */
  static async start(config: Config, environment = REAL_ENVIRONMENT): Promise<Service> {
    const service = new Service(config, environment);
    try {
      await service.open();
    } catch (error) {
      await service.stop();
      throw error;
    }
    return service;
  }

  /** Takes no more requests, and answers those that it has taken. */
  async stop(): Promise<void> {
    for (let close = this.closers.pop(); close; close = this.closers.pop()) await close();
  }

  private async open(): Promise<void> {
    const { config, logger, closers } = this;
    const { store, namespace, catalogFile } = config;
    const catalog = catalogFile === undefined ? undefined : await readCatalogFile(catalogFile);

    const folder = new DataFolder(config.data);
    closers.push(() => folder.release());
    const location = { store, namespace, file: folder.logFile };
    const log = await openLog(location);
    closers.push(() => log.close());

    const onDiscard = (reason: string): void => logger.warn(`Rebuilding ${folder.snapshotFile}: ${reason}`);
    const snapshots = SnapshotStore.open(folder.snapshotFile, onDiscard);
    closers.push(() => snapshots.close());
    const projector = new Projector({ file: folder.snapshotFile, log: location }, (message) => {
      logger.error(`The snapshot projection is held up: ${message}`);
    });
    closers.push(() => projector.stop());

    const states = new States(log, snapshots, {
      cacheBytes: config.cacheBytes,
      uptime: () => performance.now(),
    });
    const transactor = new Transactor(log, states, this.environment);
    closers.push(() => transactor.drain());

    const readiness = new Readiness(log);
    const localKey: ApiKey = { name: 'local', role: 'ops', secret: newSecret() };
    const keyring = new Keyring([localKey, ...(config.apiKeys ?? [this.generateKey(folder)])]);
    const parts = [states, transactor, readiness, new History(log, snapshots, states)];
    const server = await HttpServer.create(AppModule.using(parts), keyring, readiness);
    closers.push(() => server.close());

    // Listening comes first, so that a start that fails on its port has published nothing.
    this.url = await server.listen(config.host, config.port);
    folder.announce({ url: this.url, secret: localKey.secret });
    this.ready = this.whileStarting(readiness, async () => {
      await snapshots.matchTo(log, onDiscard);
      if (await seedCatalog(transactor, catalog)) {
        const file = String(catalogFile);
        logger.warn(
          `${file} differs from the catalog in force. To publish it: stowage catalog publish ${file}`,
        );
      }
      projector.start();
    });
    closers.push(() => {
      readiness.phase = 'stopping';
      return this.ready.catch(() => undefined);
    });
  }

  /** Tries again for as long as the log is away. */
  private async whileStarting(readiness: Readiness, prepare: () => Promise<void>): Promise<void> {
    const isStarting = (): boolean => readiness.phase === 'starting';
    for (let waits = 0; isStarting(); waits++) {
      try {
        await prepare();
        if (isStarting()) readiness.phase = 'serving';
      } catch (error) {
        if (error instanceof AccessRefused) throw new SetupError(error.message);
        if (!(error instanceof LogUnavailable)) throw error;
        if (waits % WAITS_PER_WARNING === 0) this.logger.warn(`Waiting for the log. ${error.message}`);
        await setTimeout(WAIT_FOR_LOG_MS);
      }
    }
  }

  private generateKey(folder: DataFolder): ApiKey {
    this.generatedKey = { ...folder.generatedKey(), file: folder.keyFile };
    return { name: 'ops', role: 'ops', secret: this.generatedKey.secret };
  }
}
