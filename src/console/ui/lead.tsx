import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';

interface LeadProps {
  readonly name: string;
  readonly href: string;
  readonly badges: ReactNode;
  readonly children: ReactNode;
}

/** Something worth looking into, as an item of a `leads` list. */
export function Lead({ name, href, badges, children }: LeadProps): ReactNode {
  return (
    <li>
      <Link href={href}>
        <div>
          <b className="clipped">{name}</b>
          {badges}
        </div>
        <span className="muted">{children}</span>
        <ChevronRight />
      </Link>
    </li>
  );
}
