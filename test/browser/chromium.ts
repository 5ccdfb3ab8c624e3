import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** For the Chromium on the PATH, or at STOWAGE_TEST_CHROMIUM, set to talk to nothing but the pages that it is sent to. */
export function launchOptions() {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.STOWAGE_TEST_CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!executablePath) throw new Error('Install chromium, or set STOWAGE_TEST_CHROMIUM to its path.');
  const args = [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--no-first-run',
    '--disable-quic',
    '--disable-gpu',
  ];
  return { executablePath, args };
}
