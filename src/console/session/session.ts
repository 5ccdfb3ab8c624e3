import { createContext, use } from 'react';
import { Stowage, type Schemas } from '../../client';
import { messageOf } from '../format';

export interface Session {
  readonly stowage: Stowage;
  readonly name: string;
  readonly role: Schemas['CallerIdentity']['role'];
  readonly mayAudit: boolean;
}

export type SessionState =
  | { readonly status: 'restoring' }
  | { readonly status: 'out'; readonly why?: string }
  | { readonly status: 'in'; readonly session: Session };

type Message = 'who has a key?' | 'signed out' | { readonly secret: string };

const STORED_SECRET = 'stowage.secret';
const OTHER_TABS_WAIT_MS = 150;
const DEADLINE_MS = 20_000;

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  return use(SessionContext) as Session;
}

let state: SessionState = { status: 'restoring' };
const listeners = new Set<() => void>();

export const sessionState = (): SessionState => state;

export function onSessionChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function become(next: SessionState): void {
  state = next;
  for (const listener of listeners) listener();
}

// The key is kept for the life of a tab, and no longer. A new tab asks the open ones, so a shared link just opens.
const tabs = new BroadcastChannel('stowage.session');
const tell = (message: Message): void => tabs.postMessage(message);

tabs.onmessage = ({ data }: MessageEvent<Message>): void => {
  const secret = sessionStorage.getItem(STORED_SECRET);
  if (data === 'signed out') endSession();
  else if (data === 'who has a key?') {
    if (secret !== null) tell({ secret });
  } else if (secret === null) signIn(data.secret).catch(() => endSession());
};

function clientWith(apiKey: string): Stowage {
  return new Stowage({ url: location.origin, apiKey, deadlineMs: DEADLINE_MS });
}

export async function signIn(secret: string): Promise<void> {
  const stowage = clientWith(secret);
  const { name, role } = await stowage.call('getCaller', {}, { maxAttempts: 3 });
  sessionStorage.setItem(STORED_SECRET, secret);
  become({ status: 'in', session: { stowage, name, role, mayAudit: role !== 'backend' } });
}

/** In this tab alone. */
export function endSession(why?: string): void {
  sessionStorage.removeItem(STORED_SECRET);
  become({ status: 'out', why });
}

export function signOut(): void {
  tell('signed out');
  endSession();
}

/** Takes the ticket out of the address bar before using it. */
async function redeemLink(): Promise<string | undefined> {
  const ticket = new URLSearchParams(location.hash.slice(1)).get('ticket');
  if (ticket === null) return undefined;
  history.replaceState(null, '', location.pathname + location.search);
  return (await clientWith('none').call('redeemTicket', { body: { ticket } }, { maxAttempts: 1 })).secret;
}

export async function restoreSession(): Promise<void> {
  // A link pasted into an open console changes only the fragment, and loads nothing.
  addEventListener('hashchange', () => void restoreSession(), { once: true });
  try {
    const secret = (await redeemLink()) ?? sessionStorage.getItem(STORED_SECRET);
    if (secret !== null) {
      await signIn(secret);
      return;
    }
    tell('who has a key?');
    setTimeout(() => state.status === 'restoring' && endSession(), OTHER_TABS_WAIT_MS);
  } catch (error) {
    if (state.status !== 'in') become({ status: 'out', why: messageOf(error) });
  }
}
