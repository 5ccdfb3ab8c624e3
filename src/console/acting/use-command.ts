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

function refusalOf(error: Error): Refusal {
  const isUnknown = error instanceof StowageError && error.isOutcomeUnknown;
  const advice =
    ' It may have been applied. Check the timeline, or send the same again: it will not be applied twice.';
  return { detail: error.message + (isUnknown ? advice : '') };
}

/** A request that got no answer keeps its key, so that repeating it cannot do it twice. */
const unanswered = new Map<string, string>();

export function useCommand(inventoryId: string): Command {
  const { stowage } = useSession();
  const { grounds, setLastDone } = useEditMode();
  const cache = useQueryClient();

  const { mutate, data, error, isPending, reset } = useMutation({
    mutationFn: async (operations: Operation[]) => {
      const request = requestOf(operations, grounds);
      const identity = JSON.stringify([inventoryId, request]);
      const key = unanswered.get(identity) ?? `console-${randomId()}`;
      unanswered.set(identity, key);
      const outcome = await stowage.command(inventoryId, request, { key });
      unanswered.delete(identity);
      const done = outcome.replayed ? 'Already done' : 'Done';
      setLastDone(outcome.ok ? `${done}: ${operations.map(({ op }) => op).join(', ')}` : '');
      return outcome;
    },
    onSettled: () => {
      void cache.invalidateQueries({
        predicate: ({ queryKey }) => !['inventory', 'getCatalog'].includes(String(queryKey[0])),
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
