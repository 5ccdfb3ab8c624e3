import { useMutation, useQueryClient } from '@tanstack/react-query';

import { StowageError, type Schemas } from '../../client';
import { useSession } from '../session/session';
import { useEditMode, type Grounds } from './edit-mode';

export type Operation = Schemas['Operation'];

export interface Refusal {
  readonly reasonCode?: string;
  readonly detail: string;
}

export interface Command {
  readonly send: (operations: Operation[], onAccepted?: () => void) => void;
  readonly isPending: boolean;
  readonly refusal: Refusal | undefined;
  readonly reset: () => void;
}

/** `crypto.randomUUID` is missing from a page that another machine serves over plain HTTP. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
}

export function requestOf(
  operations: Operation[],
  grounds: Grounds | undefined,
): Schemas['InventoryCommandRequest'] {
  if (!grounds) throw new Error('Edit mode is off.');
  return { operations, cause: grounds.cause, tags: { note: grounds.note } };
}

function isOutcomeUnknown(error: unknown): boolean {
  return error instanceof StowageError && error.isOutcomeUnknown;
}

function refusalOf(error: Error): Refusal {
  const advice =
    ' It may have been applied. Check the timeline, or send the same again: it will not be applied twice.';
  return { detail: error.message + (isOutcomeUnknown(error) ? advice : '') };
}

/** A request that got no answer is kept by its intent, and goes again as it was, so that it cannot apply twice. */
const unanswered = new Map<string, { key: string; request: Schemas['InventoryCommandRequest'] }>();

/** Without what may differ between two tries at one thing: the note, and the new pile that a drop makes. */
function intentOf(inventoryId: string, operations: Operation[]): string {
  return JSON.stringify(
    [inventoryId, operations.filter(({ op }) => op !== 'create')],
    (name, value: unknown) => (name === 'note' || name === 'toInventoryId' ? undefined : value),
  );
}

export function useCommand(inventoryId: string): Command {
  const { stowage } = useSession();
  const { grounds, setLastOutcome } = useEditMode();
  const cache = useQueryClient();
  const report = (ending: string, operations: Operation[]): void =>
    setLastOutcome(`${ending}: ${operations.map(({ op }) => op).join(', ')}`);

  const { mutate, data, error, isPending, reset } = useMutation({
    mutationFn: async (operations: Operation[]) => {
      const intent = intentOf(inventoryId, operations);
      const earlier = unanswered.get(intent);
      const { key, request } = earlier ?? {
        key: `console-${randomId()}`,
        request: requestOf(operations, grounds),
      };
      unanswered.set(intent, { key, request });
      try {
        const outcome = await stowage.command(inventoryId, request, { key });
        unanswered.delete(intent);
        return outcome;
      } catch (failure) {
        if (!earlier && !isOutcomeUnknown(failure)) unanswered.delete(intent);
        throw failure;
      }
    },
    // The edit bar outlasts the dialog, which may be closed by now, and the inventory, which an outage hides.
    onSuccess: (outcome, operations) => {
      if (outcome.ok) report(outcome.replayed ? 'Already done' : 'Done', operations);
      else report(`Rejected (${outcome.body.reasonCode})`, operations);
    },
    onError: (failure, operations) =>
      report(isOutcomeUnknown(failure) ? 'No answer, so perhaps done' : 'Failed', operations),
    onSettled: () => {
      void cache.invalidateQueries({
        predicate: ({ queryKey }) => !['inventory', 'getCatalog', 'minute'].includes(String(queryKey[0])),
      });
      // The next gesture must see what this one did.
      return cache.invalidateQueries({ queryKey: ['inventory'] });
    },
  });

  return {
    send: (operations, onAccepted) => mutate(operations, { onSuccess: ({ ok }) => ok && onAccepted?.() }),
    refusal: error ? refusalOf(error) : data?.ok === false ? data.body : undefined,
    isPending,
    reset,
  };
}
