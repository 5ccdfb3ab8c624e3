import { Logger } from '@nestjs/common';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readConfig } from '../../src/config';
import { openLogReader } from '../../src/log/open-log';
import { REAL_ENVIRONMENT, Service } from '../../src/service';
import { onCleanup, scratchFolder } from './cleanup';
import { Api, API_KEYS } from './http';
import { commitsIn, newStore } from './store';

Logger.overrideLogger(false);

/** The real service in this process, on a port of its own. */
export class TestService extends Api {
  service;

  constructor(
    public settings,
    private environment,
  ) {
    super('');
    onCleanup(() => this.stop());
  }

  async start(changedSettings = {}) {
    Object.assign(this.settings, changedSettings);
    this.service = await Service.start(readConfig(this.settings), this.environment);
    this.url = this.service.url;
    await this.service.ready;
    return this;
  }

  async stop() {
    await this.service?.stop();
  }

  async restart(changedSettings = {}) {
    await this.stop();
    return this.start(changedSettings);
  }

  /** Every stored record, straight from the log. */
  async records() {
    const { store, namespace, data } = this.settings;
    const log = await openLogReader({ store, namespace, file: join(data, 'log.sqlite') });
    try {
      return (await commitsIn(log)).flatMap(({ records }) => records);
    } finally {
      await log.close();
    }
  }
}

export function catalogFile(catalog) {
  const file = join(scratchFolder(), 'catalog.json');
  writeFileSync(file, JSON.stringify(catalog));
  return file;
}

/** `catalog` is an object or a file name; `now` and `newId` replace the clock and ids; the rest are settings. */
export async function startService({
  catalog = undefined,
  now = REAL_ENVIRONMENT.now,
  newId = REAL_ENVIRONMENT.newId,
  ...settings
} = {}) {
  const all = {
    host: '127.0.0.1',
    port: '0',
    data: scratchFolder(),
    cacheMb: '64',
    apiKeys: API_KEYS,
    catalog: typeof catalog === 'object' ? catalogFile(catalog) : catalog,
    ...(settings.store ? {} : await newStore()),
    ...settings,
  };
  return new TestService(all, { ...REAL_ENVIRONMENT, now, newId }).start();
}
