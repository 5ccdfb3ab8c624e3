import { Logger } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { Registry } from 'prom-client';
import { Keyring, newSecret, type ApiKey } from './api-keys';
import { Sockets } from './api/entries/sockets';
import { HttpServer } from './api/http-server';
import { ProblemFilter } from './api/problem-filter';
import { Readiness } from './api/readiness';
import { AppModule } from './app.module';
import { readCatalogFile } from './catalog-file';
import { seedCatalog } from './commands/catalog/seed-catalog';
import type { Environment } from './commands/intent';
import { Transactor } from './commands/transactor';
import type { Config } from './config';
import { DataFolder } from './data-folder';
import { EMBEDDED, openLog } from './log/open-log';
import { Jobs } from './maintenance/jobs';
import { workWhileServing } from './maintenance/work';
import { CommandMetrics } from './metrics/command-metrics';
import { addGauges } from './metrics/gauges';
import { Preparation } from './preparation';
import { messageOf, SetupError } from './problem';
import { Projections } from './projections/projections';
import { Feed } from './queries/feed/feed';
import { SignInLinks } from './sign-in-links';
import { History } from './state/history';
import { States } from './state/states';

export const REAL_ENVIRONMENT: Environment = {
  now: () => Date.now(),
  newId: () => randomUUID(),
  backOff: (maxMs) => setTimeout(Math.random() * maxMs),
};

/** One running instance: opens the parts in order, and closes them in reverse. */
export class Service {
  url = '';
  signInLinks!: SignInLinks;
  /** Set if no keys were configured. */
  generatedKey: { readonly secret: string; readonly isNew: boolean; readonly file: string } | undefined;
  /** Resolves once it takes commands, or is stopped first. Until the log is reached, it answers 503. */
  ready: Promise<void> = Promise.resolve();
  private preparation: Preparation | undefined;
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
      throw isStorageFault(error)
        ? new SetupError(`Cannot use the data folder ${config.data}: ${messageOf(error)}.`, { cause: error })
        : error;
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
    if (store === EMBEDDED) refuseLostLog(folder);
    const location = { store, namespace, file: folder.logFile };
    const registry = new Registry();
    const metrics = new CommandMetrics(registry);
    const log = await openLog(location, {
      onOutage: () => this.preparation?.noteOutage(),
      onFlush: (commits) => metrics.flushed(commits),
    });
    closers.push(() => log.close());

    const readiness = new Readiness(log);
    const projections = new Projections(
      folder,
      log,
      location,
      (message) => logger.warn(message),
      (why) => (readiness.outdatedBecause = why),
    );
    closers.push(() => projections.close());
    const { snapshots } = projections;

    const states = new States(log, snapshots, {
      cacheBytes: config.cacheBytes,
      uptime: () => performance.now(),
    });
    const transactor = new Transactor(log, states, this.environment, metrics);
    closers.push(() => transactor.drain());

    const jobs = new Jobs(workWhileServing({ folder, location, projections, states, transactor }));
    closers.push(() => jobs.stop());

    const localKey: ApiKey = { name: 'local', role: 'ops', secret: newSecret() };
    const links = (this.signInLinks = new SignInLinks(folder, () => this.environment.now()));
    const keyring = new Keyring([localKey, links.key, ...(config.apiKeys ?? [this.generateKey(folder)])]);
    const live = { sockets: new Sockets(), feed: new Feed(log, projections, namespace) };
    const watched = { states, transactor, projections, readiness, ...live };
    addGauges(registry, watched);
    const problems = new ProblemFilter();
    const parts = [
      ...Object.values(watched),
      jobs,
      links,
      registry,
      problems,
      new History(log, snapshots, states),
    ];
    const server = await HttpServer.create(AppModule.using(parts), keyring, readiness, problems);
    closers.push(() => {
      live.feed.endAll();
      return Promise.all([server.close(), live.sockets.close()]);
    });

    // Listening comes first, so that a start that fails on its port has published nothing.
    this.url = await server.listen(config.host, config.port);
    folder.announce({ url: this.url, secret: localKey.secret });
    links.open(this.url);
    const prepare = async (): Promise<void> => {
      live.feed.endAll();
      await transactor.drain();
      await log.checkLatest();
      await projections.restart();
      states.forgetAll();
      this.reportCatalog(await seedCatalog(transactor, catalog));
    };
    const preparation = (this.preparation = new Preparation(readiness, prepare, (why) => logger.warn(why)));
    this.ready = preparation.start();
    closers.push(() => preparation.stop());
  }

  private reportCatalog(outcome: Awaited<ReturnType<typeof seedCatalog>>): void {
    const file = this.config.catalogFile;
    if (file === undefined) return;
    if (outcome === 'published') this.logger.log(`Published ${file}. Anything that it lacks is retired.`);
    if (outcome === 'differs') {
      this.logger.warn(
        `${file} differs from the catalog in force. To publish it: stowage catalog publish ${file}`,
      );
    }
  }

  private generateKey(folder: DataFolder): ApiKey {
    this.generatedKey = { ...folder.generatedKey(), file: folder.keyFile };
    return { name: 'ops', role: 'ops', secret: this.generatedKey.secret };
  }
}

/** A new log in its place would take commands as if the game had no past. */
function refuseLostLog({ logFile, snapshotFile }: DataFolder): void {
  if (existsSync(logFile) || !existsSync(snapshotFile)) return;
  throw new SetupError(
    `There is no log at ${logFile}, though the folder has been used. Restore a backup, set STOWAGE_STORE if the log is in EventStoreDB, or begin a new game in an empty folder.`,
  );
}

/** From the file system or SQLite, such as a full disk. */
function isStorageFault(error: unknown): boolean {
  const { syscall, code } = error as NodeJS.ErrnoException;
  return syscall !== undefined || code === 'ERR_SQLITE_ERROR';
}
