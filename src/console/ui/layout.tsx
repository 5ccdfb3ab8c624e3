import { X } from 'lucide-react';
import type { ReactNode } from 'react';

interface PageProps {
  readonly title: string;
  /** Beside the title. */
  readonly about?: ReactNode;
  readonly tools?: ReactNode;
  readonly children: ReactNode;
}

export function Page({ title, about, tools, children }: PageProps): ReactNode {
  return (
    <>
      <title>{`${title} · Stowage`}</title>
      <header className="page-head">
        <h1 className="clipped" title={title}>
          {title}
        </h1>
        {about}
        <div className="tools">{tools}</div>
      </header>
      {children}
    </>
  );
}

interface CardProps {
  readonly title: string;
  readonly hint?: ReactNode;
  readonly tools?: ReactNode;
  readonly className?: string;
  readonly children: ReactNode;
}

export function Card({ title, hint, tools, className = '', children }: CardProps): ReactNode {
  return (
    <section className={`card ${className}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        <span className="muted clipped">{hint}</span>
        <div className="tools">{tools}</div>
      </header>
      <div className="card-body">{children}</div>
    </section>
  );
}

interface StatProps {
  readonly label: string;
  /** Undefined while it is not known. */
  readonly value: string | undefined;
  readonly note?: ReactNode;
  readonly tone?: 'good' | 'bad';
}

export function Stat({ label, value, note, tone }: StatProps): ReactNode {
  return (
    <section className="card stat" aria-label={label}>
      <h2>{label}</h2>
      <strong className={`clipped ${value === undefined ? 'muted' : (tone ?? '')}`} title={value}>
        {value ?? '–'}
      </strong>
      <span className="muted clipped">{note}</span>
    </section>
  );
}

export function CloseButton({ onClick }: { onClick: () => void }): ReactNode {
  return (
    <button type="button" className="icon quiet" aria-label="Close" onClick={onClick}>
      <X />
    </button>
  );
}

export function ShowMore({ of: { loadMore } }: { of: { loadMore: (() => void) | undefined } }): ReactNode {
  return (
    loadMore && (
      <button className="show-more" onClick={loadMore}>
        Show more
      </button>
    )
  );
}

/** A heading that starts with `#` is that of a column of numbers. */
export function Table({ columns, children }: { columns: readonly string[]; children: ReactNode }): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column} className={column.startsWith('#') ? 'numeric' : undefined}>
              {column.replace(/^#/, '')}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
