import type { Rejection } from '../../rejection';

export interface OperationResult {
  readonly requested: number;
  readonly done: number;
}

export interface Progress extends OperationResult {
  /** The last stack made or filled, for `as`. */
  readonly stackId?: string;
}

export type Outcome = Progress | Rejection;

export function whole(quantity: number, stackId?: string): Progress {
  return { requested: quantity, done: quantity, stackId };
}
