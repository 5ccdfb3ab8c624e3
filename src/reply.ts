import { present } from './domain/invariant';
import type { InventoryEvent } from './domain/inventory/events';
import { REASONS, type Verdict } from './domain/rejection';
import type { CommandRecord } from './log/record';
import type { Problem } from './problem';

export const API_VERSION = 1;

/** An answer, whichever route carries it. */
export interface Reply<Body extends object = object> {
  readonly status: number;
  readonly body: Body;
  /** Whether it repeats the stored answer to an earlier command with the same key. */
  readonly replayed?: boolean;
  readonly etag?: string;
  /** The body as text, if that has been made already. */
  readonly json?: string;
}

export function reply<Body extends object>(body: Body, status = 200): Reply<Body> {
  return { status, body: { schemaVersion: API_VERSION, ...body } };
}

export function problemReply({ kind, status, title, message, extra }: Problem): Reply {
  return reply({ type: `urn:stowage:problem:${kind}`, title, status, detail: message, ...extra }, status);
}

export function rejectionReply({ reasonCode, detail, details }: Verdict, extra: object = {}): Reply {
  const problem = {
    type: `urn:stowage:rejection:${reasonCode}`,
    title: REASONS[reasonCode],
    status: 400,
    detail,
  };
  return reply({ reasonCode, details, ...extra, ...problem }, 400);
}

/** Made from the record alone, so a repeat or a look-up cannot differ from the first answer. */
export function inventoryCommandReply({ commandId, events, receipt }: CommandRecord): Reply {
  const all = events as readonly InventoryEvent[];
  const [first] = all;
  if (first?.type === 'CommandRejected') {
    return rejectionReply(first.data, { commandId, operationIndex: first.operationIndex ?? undefined });
  }
  const { versions, ...rest } = present(receipt?.summary, 'the summary of an accepted command');
  return reply({
    commandId,
    versions,
    events: all.filter(({ type }) => type !== 'CommandAccepted'),
    ...rest,
  });
}
