import { LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, Route, Switch, useLocation } from 'wouter';
import { EditBar, EditButton, EditModeProvider } from '../acting/edit-mode';
import { CommandsPage } from '../commands/commands-page';
import { EconomyPage } from '../economy/economy-page';
import { StackPage } from '../economy/stack-page';
import logo from '../logo.svg';
import { OverviewPage } from '../overview/overview-page';
import { PlayerPage } from '../player/player-page';
import { PlayersPage } from '../player/players-page';
import { RejectionsPage } from '../rejections/rejections-page';
import { WhatIfPage } from '../rejections/what-if-page';
import { signOut, useSession } from '../session/session';
import { Page } from '../ui/layout';
import { Boundary, Empty } from '../ui/states';
import { SearchBox } from './search-box';
import './shell.css';

const OPEN_PAGES = { '/': OverviewPage, '/player': PlayerPage };
const AUDIT_PAGES = {
  '/players': PlayersPage,
  '/rejections': RejectionsPage,
  '/rejections/what-if': WhatIfPage,
  '/economy': EconomyPage,
  '/economy/stack': StackPage,
  '/commands': CommandsPage,
};
const SECTIONS = [
  { label: 'Overview', path: '/', holds: /^\/$/ },
  { label: 'Players', path: '/players', holds: /^\/player/ },
  { label: 'Rejections', path: '/rejections', holds: /^\/rejections/ },
  { label: 'Economy', path: '/economy', holds: /^\/economy/ },
  { label: 'Commands', path: '/commands', holds: /^\/commands/ },
];

export function Shell(): ReactNode {
  const { name, role, mayAudit } = useSession();
  const [current] = useLocation();
  const pages = { ...OPEN_PAGES, ...(mayAudit && AUDIT_PAGES) };
  return (
    <EditModeProvider>
      <button className="skip" onClick={() => document.querySelector('main')?.focus()}>
        Skip to the page
      </button>
      <header className="top-bar">
        <Link href="/" className="brand">
          <img src={logo} alt="" width={24} height={24} /> Stowage
        </Link>
        <nav aria-label="Sections">
          {SECTIONS.filter(({ path }) => path in pages).map(({ label, path, holds }) => (
            <Link key={path} href={path} aria-current={holds.test(current) ? 'page' : undefined}>
              {label}
            </Link>
          ))}
        </nav>
        <SearchBox />
        {role === 'ops' && <EditButton />}
        <span className="caller">
          <span className="clipped">{name}</span>
          <span className="badge">{role}</span>
        </span>
        <button className="icon quiet" aria-label="Sign out" title="Sign out" onClick={signOut}>
          <LogOut />
        </button>
      </header>
      <EditBar />
      <main className="page" tabIndex={-1}>
        <Boundary key={current}>
          <Switch>
            {Object.entries(pages).map(([path, page]) => (
              <Route key={path} path={path} component={page} />
            ))}
            <Route>
              <Page title={current in AUDIT_PAGES ? 'Not for this key' : 'No such page'}>
                <Empty>
                  {current in AUDIT_PAGES && 'This page needs an analyst or ops key. '}
                  <Link href="/">Go to the overview</Link>
                </Empty>
              </Page>
            </Route>
          </Switch>
        </Boundary>
      </main>
    </EditModeProvider>
  );
}
