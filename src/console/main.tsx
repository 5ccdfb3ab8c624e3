import './ui/theme.css';
import './ui/ui.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { BASE } from './address';
import { SessionGate } from './session/session-gate';
import { restoreSession } from './session/session';
import { Shell } from './shell/shell';

void restoreSession();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <Router base={BASE}>
      <SessionGate>
        <Shell />
      </SessionGate>
    </Router>
  </StrictMode>,
);
