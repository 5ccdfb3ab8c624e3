import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { onCleanup, scratchFolder } from './cleanup';
import { Api, API_KEYS } from './http';

const MAIN = join(__dirname, '../../dist/main.js');

/** Runs the built `stowage`. `ended` resolves to `{ code, signal, stdout, stderr }`. */
export function spawnStowage(args, env = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('STOWAGE_'));
  const child = spawn(process.execPath, [MAIN, ...args], {
    env: { ...Object.fromEntries(inherited), ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const ended = new Promise((resolve) =>
    child.on('close', (code, signal) => resolve({ code, signal, ...output })),
  );
  const kill = (signal = 'SIGKILL') => {
    child.kill(signal);
    return ended;
  };
  onCleanup(kill);
  return { child, output, ended, kill };
}

export function stowage(args, env = {}) {
  return spawnStowage(args, env).ended;
}

/** Starts `stowage serve` and waits until it is ready. An `env` value of undefined unsets a default. */
export async function serve(env = {}, args = []) {
  const all = { STOWAGE_PORT: '0', STOWAGE_DATA: scratchFolder(), STOWAGE_API_KEYS: API_KEYS, ...env };
  const running = spawnStowage(['serve', ...args], all);
  const url = await new Promise((resolve, reject) => {
    running.child.stdout.on('data', () => {
      const found = /Listening on (http:[^"]+)".*"Ready"/s.exec(running.output.stdout);
      if (found) resolve(found[1]);
    });
    running.ended.then(({ stdout, stderr }) => reject(new Error(`It did not start:\n${stdout}${stderr}`)));
  });
  return { ...running, api: new Api(url), data: all.STOWAGE_DATA };
}
