import { Command } from 'commander';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Stowage } from '../../client';
import { pause } from '../../client/patience';
import { readConfig } from '../../config';
import { present } from '../../domain/invariant';
import { EMBEDDED } from '../../log/open-log';
import { wholeNumber } from '../filters';
import { JSON_OPTION, settingOption } from '../options';
import { progressBar } from '../progress';
import { printSignInLink, stopSignal } from '../serve';
import { print, printJsonLine } from '../terminal';
import { BAD_BUILD, BROKEN_QUEST, Game, HACKER, LAGGARD } from './game';

/** Played at once, on a clock that starts this far back, so that there is a history to look at. */
const PAST_SECONDS = 900;

interface DemoOptions {
  readonly port: string;
  readonly seed: number;
  readonly json?: boolean;
}

export function demoCommand(): Command {
  return new Command('demo')
    .description('run the service on a scratch folder, with a small game playing on it')
    .addOption(settingOption('port'))
    .option('--seed <number>', 'for the game', wholeNumber, 1)
    .option(...JSON_OPTION)
    .action(async (options: DemoOptions) => {
      const data = mkdtempSync(join(tmpdir(), 'stowage-demo-'));
      await demo(data, options).finally(() => rmSync(data, { recursive: true, force: true }));
    });
}

/** It takes no other setting from the environment, so it can never play on real data. */
async function demo(data: string, { port, seed, json }: DemoOptions): Promise<void> {
  const config = readConfig({
    host: '127.0.0.1',
    port,
    data,
    store: EMBEDDED,
    namespace: 'demo',
    cacheMb: '64',
  });
  const signal = stopSignal();
  (await import('@nestjs/common')).Logger.overrideLogger(['warn', 'error']);
  const { Service, REAL_ENVIRONMENT } = await import('../../service.js');
  let past: number | undefined = Date.now() - PAST_SECONDS * 1000;
  const now = (): number => past ?? Date.now();
  const service = await Service.start(config, { ...REAL_ENVIRONMENT, now });
  try {
    await service.ready;
    const { url, generatedKey, signInLinks } = service;
    const { secret: apiKey, file: keyFile } = present(generatedKey, 'the generated key');
    const game = new Game(new Stowage({ url, apiKey }), seed);
    const bar = progressBar('Playing the first quarter of an hour', PAST_SECONDS);
    for (let second = 0; second < PAST_SECONDS && !signal.aborted; second++, past += 1000) {
      await game.playSecond(past);
      bar.update(second);
    }
    bar.stop();
    past = undefined;
    if (!signal.aborted) {
      const signInLink = signInLinks.fileLink;
      if (json) printJsonLine({ url, data, keyFile, signInLink });
      else print(...tour(url, data, keyFile), '', `To see it all in the console, open ${signInLink}`);
      printSignInLink(signInLinks.printableLink());
    }
    while (!signal.aborted) {
      await game.playSecond(now());
      await pause(1000, signal);
    }
  } finally {
    await service.stop();
  }
}

function tour(url: string, data: string, keyFile: string): string[] {
  return [
    `A small game is playing on ${url}, whose routes are described at ${url}/docs.`,
    'Ctrl-C ends it and deletes its data. In a second terminal:',
    '',
    `  export STOWAGE_DATA='${data}'`,
    `  stowage() { '${process.execPath}' '${String(process.argv[1])}' "$@"; }`,
    `  api() { curl -sN -w '\\n' -H "Authorization: Bearer $(cat '${keyFile}')" "${url}$1"; }`,
    '',
    "  # A player's last two minutes, and where gold comes from and goes",
    '  stowage replay ada --from 2m',
    "  api '/telemetry/economy?currency=gold'",
    `  # A bad deploy: build ${BAD_BUILD} broke the loot in one zone`,
    '  stowage rejections --kind inventory --group-by reason,tag:build,zone',
    `  # A speed hacker (${HACKER}), and a player who only lags (${LAGGARD})`,
    "  api '/audit/suspects'",
    `  api '/audit/suspects?subjectId=${LAGGARD}'`,
    '  # A quest that paid twice, and a preview of taking that back',
    "  api '/audit/commands/references'",
    `  stowage revert --reference ${BROKEN_QUEST} --repeated`,
    '  # Events as they happen',
    "  api '/events?playerId=ada'",
  ];
}
