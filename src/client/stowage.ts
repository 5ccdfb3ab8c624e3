import { sendBatch } from './batch';
import { Connection, type CallOptions } from './connection';
import { errorOf, outcomeOf, StowageError } from './error';
import { Feed } from './feed';
import { keyAsHeader, newKey } from './keys';
import { DEFAULT_PATIENCE, patienceOf, type Patience } from './patience';
import type { Socket } from './socket';
import type {
  CallId,
  Entry,
  ExportId,
  ItemOf,
  ListId,
  OperationId,
  Outcome,
  OutcomeOf,
  ParametersOf,
  ResultOf,
  Schemas,
} from './types';

export interface StowageOptions extends Partial<Patience> {
  /** Such as http://127.0.0.1:3000. */
  readonly url: string;
  readonly apiKey: string;
}

export interface KeyOptions extends CallOptions {
  /** By default a random one. Make it from the game's own event, and it also outlasts a crash of yours. */
  readonly key?: string;
}

export type CommandOptions = KeyOptions & Omit<ParametersOf<'runCommand'>, 'id' | 'body'>;

/** A client of one Stowage service. It retries by itself, always under the same key. */
export class Stowage {
  private readonly connection: Connection;

  constructor({ url, apiKey, ...patience }: StowageOptions) {
    this.connection = new Connection(url, apiKey, patienceOf(patience, DEFAULT_PATIENCE));
  }

  create(
    id: string,
    body: Schemas['CreateInventoryRequest'],
    options: CallOptions = {},
  ): Promise<Outcome<Schemas['Inventory']>> {
    return this.decide('createInventory', { id, body }, options);
  }

  command(
    id: string,
    body: Schemas['InventoryCommandRequest'],
    { key = newKey(), dryRun, include, ...options }: CommandOptions = {},
  ): Promise<Outcome<Schemas['AcceptedCommand']>> {
    return this.decide('runCommand', { id, body, dryRun, include }, options, key);
  }

  teleport(
    id: string,
    body: Schemas['TeleportRequest'],
    { key = newKey(), ...options }: KeyOptions = {},
  ): Promise<Outcome<Schemas['PlayerPosition']>> {
    return this.decide('teleport', { id, body }, options, key);
  }

  move(
    id: string,
    body: Schemas['MoveRequest'],
    { key = newKey(), ...options }: KeyOptions = {},
  ): Promise<Outcome<Schemas['PlayerPosition']>> {
    return this.decide('move', { id, body }, options, key);
  }

  /** An entry that fails gives its error in its place. Those that get 503 are sent again, after the others. */
  async batch<const Sent extends readonly Entry[]>(
    entries: Sent,
    options: CallOptions = {},
  ): Promise<{ -readonly [At in keyof Sent]: OutcomeOf<Sent[At]> | StowageError }> {
    const outcomes = await sendBatch(this.connection, entries, options);
    return outcomes as Awaited<ReturnType<typeof this.batch<Sent>>>;
  }

  inventory(
    id: string,
    moment: Omit<ParametersOf<'getInventory'>, 'id'> = {},
    options?: CallOptions,
  ): Promise<Schemas['Inventory']> {
    return this.call('getInventory', { id, ...moment }, options);
  }

  /** Any route that answers JSON, by its operation id. Whatever is not a success is thrown. */
  async call<Id extends CallId>(
    operation: Id,
    parameters: ParametersOf<Id>,
    options: CallOptions = {},
  ): Promise<ResultOf<Id>> {
    const answer = await this.connection.send({ operation, parameters: parameters as object, options });
    if (answer.status >= 400) throw errorOf(answer);
    return answer.body as ResultOf<Id>;
  }

  async *pages<Id extends ListId>(
    operation: Id,
    parameters: ParametersOf<Id>,
    options?: CallOptions,
  ): AsyncGenerator<ResultOf<Id>> {
    for (let asked = parameters; ;) {
      const page = await this.call(operation, asked, options);
      yield page;
      const { next } = page as { next: string | null };
      if (next === null) return;
      asked = { ...(parameters as object), cursor: next } as ParametersOf<Id>;
    }
  }

  /** Every item of a list, fetching each page when it is needed. */
  async *list<Id extends ListId>(
    operation: Id,
    parameters: ParametersOf<Id>,
    options?: CallOptions,
  ): AsyncGenerator<ItemOf<Id>> {
    for await (const page of this.pages(operation, parameters, options))
      yield* (page as { items: ItemOf<Id>[] }).items;
  }

  /** The deadline covers the wait for its first byte. */
  download<Id extends ExportId>(
    operation: Id,
    parameters: ParametersOf<Id>,
    options: CallOptions = {},
  ): Promise<Response> {
    return this.connection.open({ operation, parameters: parameters as object, options }, (headers) =>
      headers.has('content-disposition'),
    );
  }

  feed(filters: ParametersOf<'followEvents'> = {}): Promise<Feed> {
    return Feed.open(this.connection, filters);
  }

  /** For Node. It connects at its first entry, and keeps the process alive until it is closed. */
  async socket(): Promise<Socket> {
    return new (await import('./socket.js')).Socket(this.connection);
  }

  private async decide<Body>(
    operation: OperationId,
    parameters: object,
    given: CallOptions,
    key?: string,
  ): Promise<Outcome<Body>> {
    const { resendAfterMs = this.connection.patience.resendAfterMs, headers } = given;
    const header = key === undefined ? undefined : keyAsHeader(key);
    const options = { ...given, resendAfterMs, headers: { ...headers, 'idempotency-key': header } };
    const outcome = await this.connection.send({ operation, parameters, options }).then(
      (answer) => outcomeOf<Body>(answer, key),
      (error: unknown) => {
        throw error instanceof StowageError ? error.under(key) : error;
      },
    );
    if (outcome instanceof StowageError) throw outcome;
    return outcome;
  }
}
