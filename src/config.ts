import { isIP, isFQDN, isPort, isString, matches } from 'class-validator';
import { resolve } from 'node:path';
import { parseApiKeys, type ApiKey } from './api-keys';
import { isStore } from './log/open-log';
import { SetupError } from './problem';
import { Field, Optional, type Shape, type ValueType } from './validation/field';
import { mistakesIn } from './validation/parse';
import { valueType } from './validation/types';

function setting(expected: string, accepts: (value: string) => boolean): ValueType {
  return valueType({ type: 'string' }, expected, (value) => isString(value) && accepts(value));
}

const isHost = (host: string): boolean =>
  isIP(host) || isFQDN(host, { require_tld: false, allow_underscores: true });
const isMebibytes = (size: string): boolean => matches(size, /^[1-9]\d{0,5}$/);
export const STORE = setting(
  '"embedded", or a connection string that starts with esdb:// or esdb+discover://',
  isStore,
);
export const NAMESPACE = setting('1 to 64 of a-z, 0-9 and _', (name) => matches(name, /^[a-z0-9_]{1,64}$/));
export const NOT_EMPTY = setting('given a value, or left unset', (value) => value !== '');

/** The settings of `stowage serve`, as text from flags and the environment. */
export class Settings {
  @Field(setting('an IP address or a host name', isHost)) host!: string;
  @Field(setting('a port number from 0 to 65535', isPort)) port!: string;
  @Field(NOT_EMPTY) data!: string;
  @Field(STORE) store!: string;
  @Field(NAMESPACE) namespace!: string;
  @Field(setting('a whole number of MiB, 1 or more', isMebibytes)) cacheMb!: string;
  @Optional(NOT_EMPTY) catalog?: string;
  @Optional(NOT_EMPTY) apiKeys?: string;
}

export const SETTINGS: Record<keyof Settings, { help: string; byDefault?: string }> = {
  host: { help: 'the address to listen on', byDefault: '127.0.0.1' },
  port: { help: 'the port to listen on; 0 picks a free one', byDefault: '3000' },
  data: { help: 'the folder for the embedded log and the projections', byDefault: './data' },
  store: { help: 'embedded, or an EventStoreDB connection string', byDefault: 'embedded' },
  namespace: { help: 'the prefix of stream names', byDefault: 'stowage' },
  cacheMb: { help: 'memory for cached state, in MiB', byDefault: '128' },
  catalog: { help: "a YAML or JSON catalog, published unless the log has the game's own" },
  apiKeys: { help: 'name:role:secret, comma-separated; by default one ops key is generated' },
};

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
}

export function variableOf(name: string): string {
  return `STOWAGE_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

export interface Config {
  readonly host: string;
  readonly port: number;
  readonly data: string;
  readonly store: string;
  readonly namespace: string;
  readonly cacheBytes: number;
  readonly catalogFile: string | undefined;
  readonly apiKeys: readonly ApiKey[] | undefined;
}

/** Messages never repeat a value, since some hold secrets. */
export function checkSettings(shape: Shape, settings: object): void {
  const faults = mistakesIn(shape, settings).map(({ path, message }) => {
    const name = String(path[0]);
    return `${variableOf(name)} (${flagOf(name)}) ${message}.`;
  });
  if (faults.length > 0) throw new SetupError(faults.join('\n'));
}

export function readConfig(settings: Settings): Config {
  checkSettings(Settings, settings);
  const { host, port, data, store, namespace, cacheMb, catalog, apiKeys } = settings;
  return {
    host,
    port: Number(port),
    data: resolve(data),
    store,
    namespace,
    cacheBytes: Number(cacheMb) * 2 ** 20,
    catalogFile: catalog,
    apiKeys: apiKeys === undefined ? undefined : parseApiKeys(apiKeys),
  };
}
