import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { filtersIn, linkTo, useAddress } from '../address';
import { usePeriodParameters } from '../ui/period';

const TABS = { '/rejections': 'Recorded', '/rejections/what-if': 'What if' };

export function RejectionTabs(): ReactNode {
  const [current] = useLocation();
  const kept = { ...usePeriodParameters(), ...filtersIn(useAddress(), ['subjectId']) };
  return (
    <nav className="segments" aria-label="Views of rejections">
      {Object.entries(TABS).map(([path, label]) => (
        <Link key={path} href={linkTo(path, kept)} aria-current={path === current ? 'page' : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  );
}
