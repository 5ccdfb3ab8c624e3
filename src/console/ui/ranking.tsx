import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { number } from '../format';

export interface Rank {
  readonly label: string;
  readonly value: number | bigint;
  readonly href: string;
  readonly note?: string;
}

interface RankingProps {
  readonly ranks: readonly Rank[];
  readonly tone?: 'good' | 'bad';
}

/** Links, largest first, each over a bar of its share of the first. */
export function Ranking({ ranks, tone }: RankingProps): ReactNode {
  const most = Number(ranks[0]?.value ?? 1);
  return (
    <ol className={`ranking ${tone ?? ''}`}>
      {ranks.map(({ label, value, href, note }) => (
        <li key={label + href}>
          <Link href={href}>
            <span className="clipped">
              <i style={{ width: `${(100 * Number(value)) / most}%` }} />
              {label}
            </span>
            <span className="muted">{note}</span>
            <b style={{ minWidth: `${number(most).length}ch` }}>{number(value)}</b>
          </Link>
        </li>
      ))}
    </ol>
  );
}
