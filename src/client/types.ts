import type { components, operations } from './schema';

export type Schemas = components['schemas'];
export type ReasonCode = Schemas['ReasonCode'];
export type ProblemDocument = Schemas['ProblemDocument'];
export type Rejection = ProblemDocument & { readonly reasonCode: ReasonCode };

export interface Accepted<Body> {
  readonly ok: true;
  readonly body: Body;
  /** Whether it repeats the first answer to this key. */
  readonly replayed: boolean;
}

export interface Rejected {
  readonly ok: false;
  readonly reasonCode: ReasonCode;
  readonly body: Rejection;
  readonly replayed: boolean;
}

/** A rule's answer. Anything else is thrown, as a `StowageError`. */
export type Outcome<Body> = Accepted<Body> | Rejected;

export type Entry = Schemas['Entry'];

interface BodyByKind {
  inventory: Schemas['AcceptedCommand'];
  create: Schemas['Inventory'];
  move: Schemas['PlayerPosition'];
  teleport: Schemas['PlayerPosition'];
  open: Schemas['OpenedContainer'];
}

export type OutcomeOf<Sent extends Entry> = Outcome<BodyByKind[Sent['kind']]>;

/** An event with the labels of its command. Its `type` tells the shape of its `data`. */
export type LabelledEvent = Schemas['GameEvent'] &
  Omit<Schemas['TimelineEntry'], 'at' | 'text' | keyof Schemas['ItemAdded'] | 'playerId'>;

export type FeedEvent = Omit<Schemas['CloudEvent'], 'data'> & { readonly data: LabelledEvent };

// Any route, by its operation id.

export type OperationId = keyof operations;

type Given<T> = [NonNullable<T>] extends [never] ? unknown : NonNullable<T>;
type Json<T> = T extends { content: { 'application/json': infer Body } } ? Body : never;
type Responses<Id extends OperationId> = operations[Id]['responses'];

/** Those of the path and the query, and the `body` if it takes one. */
export type ParametersOf<Id extends OperationId> = Given<operations[Id]['parameters']['path']> &
  Given<operations[Id]['parameters']['query']> &
  (operations[Id] extends { requestBody: infer Request } ? { body: Json<Request> } : unknown);

export type ResultOf<Id extends OperationId> = Json<Responses<Id>[keyof Responses<Id> & (200 | 201 | 202)]>;

/** The operations that answer JSON. */
export type CallId = { [Id in OperationId]: [ResultOf<Id>] extends [never] ? never : Id }[OperationId];
export type ListId = { [Id in CallId]: ResultOf<Id> extends { next: unknown } ? Id : never }[CallId];
export type ItemOf<Id extends ListId> = ResultOf<Id> extends { items: (infer Item)[] } ? Item : never;
export type ExportId = OperationId & `export${'Ledger' | 'Rejections' | 'Moves'}`;
