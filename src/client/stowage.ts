import { Connection, type CallOptions } from './connection';
import { outcomeOf, StowageError, type Answer } from './error';
import { Feed } from './feed';
import { keyAsHeader, newKey, withKey } from './keys';
import { backOffMs, DEFAULT_PATIENCE, patienceOf, pause, type Patience } from './patience';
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
    const { deadlineMs, maxAttempts, resendAfterMs } = patienceOf(options, this.connection.patience);
    const end = performance.now() + deadlineMs;
    const outcomes: (Outcome<unknown> | StowageError)[] = [];
    let left = entries.map((entry, at) => ({ entry: withKey(entry), at }));
    for (let attempts = 1; left.length > 0; attempts++) {
      const body = { commands: left.map(({ entry }) => entry) };
      const answers = await this.succeed(
        'runBatch',
        { body },
        { ...options, resendAfterMs, deadlineMs: end - performance.now() },
      ).then(
        (answer): Answer[] => {
          const { results } = answer.body as ResultOf<'runBatch'>;
          return attempts > 1 || answer.wasResent
            ? results.map((each) => ({ wasResent: true, ...each }))
            : results;
        },
        (error: unknown) => {
          if (error instanceof StowageError && (attempts > 1 || error.isOutcomeUnknown)) return error;
          throw error;
        },
      );
      left = left.filter(({ entry: { commandId: key }, at }, index) => {
        const answer = answers instanceof StowageError ? undefined : answers[index];
        outcomes[at] = answer
          ? outcomeOf(answer, key)
          : Object.assign(new StowageError((answers as Error).message), { key });
        return answer?.status === 503;
      });
      const wait = backOffMs(attempts);
      if (left.length === 0 || attempts >= maxAttempts || performance.now() + wait >= end) break;
      await pause(wait, options.signal);
    }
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
    return (await this.succeed(operation, parameters as object, options)).body as ResultOf<Id>;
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

  private async succeed(operation: OperationId, parameters: object, options: CallOptions): Promise<Answer> {
    const answer = await this.connection.send({ operation, parameters, options });
    if (answer.status < 400) return answer;
    const problem = answer.body as Schemas['ProblemDocument'];
    throw new StowageError(problem.detail, problem, answer.wasResent);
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
        throw Object.assign(error as Error, { key });
      },
    );
    if (outcome instanceof StowageError) throw outcome;
    return outcome;
  }
}
