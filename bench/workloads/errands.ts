import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { median } from '../contest';
import { ask, timeOf } from '../history/measure';
import { MAIN, scratchFolder, startStowage, type Server } from '../servers';

const REJECTIONS = 15;

const show = (name: string, ms: number): void => console.log(`  ${name.padEnd(44)} ${ms.toFixed(1)} ms`);

/** Runs a command that does not end by itself, while `work` reads its lines. */
async function during(
  args: string[],
  work: (nextLine: () => Promise<string>) => Promise<void>,
): Promise<void> {
  const child = spawn(process.execPath, [MAIN, ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  try {
    await work(async () => {
      const line = await lines.next();
      if (line.done) throw new Error(`stowage ${args[0]} has ended`);
      return line.value;
    });
  } finally {
    child.kill();
    await exited;
  }
}

async function timeDemoAndSignIn(): Promise<void> {
  const start = performance.now();
  await during(['demo', '--port', '0', '--json'], async (nextLine) => {
    const demo = JSON.parse(await nextLine()) as { url: string; signInLink: string };
    show('demo, until it says where to look', performance.now() - start);
    const ticket = (): string | undefined =>
      /ticket=([^"]+)/.exec(readFileSync(new URL(demo.signInLink), 'utf8'))?.[1];
    show('A sign-in ticket', await timeOf(() => ask(demo, '/caller/ticket', { ticket: ticket() })));
  });
}

async function timeFollowing(server: Server, data: string): Promise<void> {
  const body = { operations: [{ op: 'debit', currency: 'gold', amount: 1 }] };
  const reject = (): Promise<unknown> =>
    ask(server, '/game/batch', {
      commands: [{ kind: 'inventory', inventoryId: 'ada', commandId: randomUUID(), ...body }],
    });
  await ask(server, '/game/inventories/ada', { type: 'player' }, 'PUT');
  await during(['rejections', '--follow', '--json', '--data', data], async (nextLine) => {
    const delays: number[] = [];
    for (let n = 0; n <= REJECTIONS; n++) {
      // It polls, so a rejection must come at any point of its round.
      await setTimeout(Math.random() * 1000);
      const start = performance.now();
      await reject();
      await nextLine();
      if (n > 0) delays.push(performance.now() - start);
    }
    show('rejections --follow, from rejection to line', median(delays));
  });
}

/** The routes and commands that no other workload reaches. */
export async function errands(): Promise<void> {
  console.log('\nOne at a time');
  await timeDemoAndSignIn();
  const data = scratchFolder();
  const server = await startStowage({}, data);
  const target = { x: 0, y: 0, z: 0 };
  show('A teleport', await timeOf(() => ask(server, '/game/players/ada/teleport', { target })));
  await timeFollowing(server, data);
  const { id } = await ask<{ id: string }>(server, '/admin/verify', {});
  show("A job's progress", await timeOf(() => ask(server, `/admin/jobs/${id}`)));
  await server.stop();
}
