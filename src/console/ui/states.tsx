import { CircleAlert, Inbox, Info, LoaderCircle } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../format';

export function Spinner(): ReactNode {
  return <LoaderCircle className="spinner" />;
}

export function Loading(): ReactNode {
  return (
    <div className="state loading" role="status">
      <Spinner /> Loading…
    </div>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="state">
      <Inbox />
      <p>{children}</p>
    </div>
  );
}

export function Failure({ error, retry }: { error: unknown; retry: () => unknown }): ReactNode {
  return (
    <div className="state failure" role="alert">
      <CircleAlert />
      <p title={messageOf(error)}>{messageOf(error)}</p>
      <button type="button" onClick={() => void retry()}>
        Try again
      </button>
    </div>
  );
}

export function Notice({
  tone,
  children,
}: {
  tone: 'bad' | 'warn' | 'info';
  children: ReactNode;
}): ReactNode {
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {tone === 'bad' ? <CircleAlert /> : <Info />}
      <div>{children}</div>
    </div>
  );
}

interface AnswerProps<Data> {
  readonly to: { data: Data | undefined; error: Error | null; refetch: () => unknown; first?: unknown };
  /** Shown in place of a list with nothing in it. */
  readonly empty?: ReactNode;
  readonly children: (data: Data) => ReactNode;
}

/** The loading, error and empty states of a query. A refresh that fails hides the old answer, which may be wrong. */
export function Answer<Data>({
  to: { data, error, refetch, first = data },
  empty,
  children,
}: AnswerProps<Data>): ReactNode {
  if (error) return <Failure error={error} retry={refetch} />;
  if (data === undefined) return <Loading />;
  const items: unknown = Array.isArray(data) ? data : (data as { items?: unknown } | null)?.items;
  const isEmpty = empty !== undefined && Array.isArray(items) && items.length === 0;
  const isBehind = (first as { isCurrent?: boolean } | null)?.isCurrent === false;
  return (
    <>
      {isBehind && <Notice tone="warn">Telemetry is behind, so the latest commands are missing.</Notice>}
      {isEmpty ? <Empty>{empty}</Empty> : children(data)}
    </>
  );
}

/** Keeps a fault in one page from blanking the console. */
export class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): object {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (error === undefined) return this.props.children;
    return <Failure error={error} retry={() => this.setState({ error: undefined })} />;
  }
}
