import { execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';
import { onCleanup, scratchFolder } from './cleanup';
import { Api, API_KEYS } from './http';

const MAIN = join(__dirname, '../../dist/main.js');

/** Runs the built `stowage`, perhaps `under` a command that ends by becoming it. `ended` resolves to `{ code, signal, stdout, stderr }`. */
export function spawnStowage(args, env = {}, under = []) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('STOWAGE_'));
  const [program, ...rest] = [...under, process.execPath, MAIN, ...args];
  const child = spawn(program, rest, {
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

export function stowage(args, env = {}, under = []) {
  return spawnStowage(args, env, under).ended;
}

/** Starts `stowage serve`. An `env` value of undefined unsets a default. */
export function spawnService(env = {}, args = [], under = []) {
  const all = { STOWAGE_PORT: '0', STOWAGE_DATA: scratchFolder(), STOWAGE_API_KEYS: API_KEYS, ...env };
  return { ...spawnStowage(['serve', ...args], all, under), data: all.STOWAGE_DATA };
}

/** Also waits until it is ready. */
export async function serve(env = {}, args = [], under = []) {
  const running = spawnService(env, args, under);
  const url = await new Promise((resolve, reject) => {
    running.child.stdout.on('data', () => {
      const found = /Listening on (http:[^"]+)".*"Ready"/s.exec(running.output.stdout);
      if (found) resolve(found[1]);
    });
    running.ended.then(({ stdout, stderr }) => reject(new Error(`It did not start:\n${stdout}${stderr}`)));
  });
  return { ...running, api: new Api(url) };
}

/** Living processes as `[pid, parent's pid]`. An orphan that has ended may wait long to be reaped. */
export function processes() {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' }).trim().split('\n');
  return lines.filter((line) => !line.includes('Z')).map((line) => line.match(/\d+/g).map(Number));
}
