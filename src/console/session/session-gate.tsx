import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useActionState, useState, useSyncExternalStore, type ReactNode } from 'react';
import { messageOf } from '../format';
import logo from '../logo.svg';
import { hasStatus } from '../queries';
import { Field, textIn } from '../ui/fields';
import { Loading, Notice } from '../ui/states';
import { endSession, onSessionChange, SessionContext, sessionState, signIn, type Session } from './session';
import './session.css';

export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  const state = useSyncExternalStore(onSessionChange, sessionState);
  if (state.status === 'restoring') return <Loading />;
  if (state.status === 'out') return <SignIn why={state.why} />;
  return (
    <SignedIn key={`${state.session.role}:${state.session.name}`} session={state.session}>
      {children}
    </SignedIn>
  );
}

function onError(error: Error): void {
  if (hasStatus(error, 401)) endSession('The service no longer knows that key. Sign in again.');
}

/** Each session has a cache of its own, so nothing read with one key is shown to the next. */
function SignedIn({ session, children }: { session: Session; children: ReactNode }): ReactNode {
  const [cache] = useState(
    () =>
      new QueryClient({
        queryCache: new QueryCache({ onError }),
        mutationCache: new MutationCache({ onError }),
        defaultOptions: {
          // The client retries by itself, and a service on this machine answers with no network.
          queries: { retry: false, networkMode: 'always', refetchOnWindowFocus: false, gcTime: 60_000 },
          mutations: { networkMode: 'always' },
        },
      }),
  );
  return (
    <SessionContext value={session}>
      <QueryClientProvider client={cache}>{children}</QueryClientProvider>
    </SessionContext>
  );
}

function SignIn({ why }: { why?: string }): ReactNode {
  const [failure, submit, isPending] = useActionState(
    (_: string | undefined, form: FormData) =>
      signIn(textIn(form, 'secret')).then(() => undefined, messageOf),
    undefined,
  );
  return (
    <main className="sign-in">
      <title>Sign in · Stowage</title>
      <form className="card" action={submit}>
        <img src={logo} alt="" width={40} height={40} />
        <h1>Sign in to Stowage</h1>
        {/* What a password manager files the key under. */}
        <input name="username" autoComplete="username" defaultValue="API key" hidden />
        <Field label="API key">
          <input name="secret" type="password" required autoFocus autoComplete="current-password" />
        </Field>
        {(failure ?? why) !== undefined && <Notice tone="bad">{failure ?? why}</Notice>}
        <button className="primary" disabled={isPending}>
          Sign in
        </button>
        <p className="muted">
          On the service’s own machine, the link that it prints at its start signs you in with no key.
        </p>
      </form>
    </main>
  );
}
