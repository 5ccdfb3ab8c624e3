import { Option, type Command } from 'commander';
import { Stowage, StowageError, type Accepted, type ProblemDocument, type Schemas } from '../client';
import { flagOf, SETTINGS, variableOf, type Settings } from '../config';
import { readContact } from '../data-folder';
import { SetupError } from '../problem';

export function settingOption(name: keyof Settings): Option {
  const { help, byDefault } = SETTINGS[name];
  return new Option(`${flagOf(name)} <value>`, help).env(variableOf(name)).default(byDefault);
}

export const JSON_OPTION = ['--json', 'print the result as JSON'] as const;
export const JSON_LINES_OPTION = ['--json', 'print one JSON object a line'] as const;

export interface ConnectionOptions {
  readonly url?: string;
  readonly apiKey?: string;
  readonly data: string;
}

export function withConnectionOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--url <url>', 'the service; by default the one using the data folder').env('STOWAGE_URL'),
    )
    .addOption(new Option('--api-key <secret>', 'not needed for that default').env('STOWAGE_API_KEY'))
    .addOption(settingOption('data'));
}

export function connect({ url, apiKey, data }: ConnectionOptions): Stowage {
  const local = url === undefined || apiKey === undefined ? readContact(data) : undefined;
  const target = url ?? local?.url;
  if (target === undefined) {
    throw new SetupError(`No service is running on the data folder ${data}. Start one, or set STOWAGE_URL.`);
  }
  if (!/^https?:\/\//.test(target) || !URL.canParse(target)) {
    throw new SetupError('STOWAGE_URL must be a URL such as http://127.0.0.1:3000.');
  }
  // The local key goes to the local service only.
  const secret = apiKey ?? (new URL(target).origin === local?.url ? local.secret : undefined);
  if (secret === undefined) throw new SetupError('Set STOWAGE_API_KEY to a secret of that service.');
  if (!/^[!-~]+$/.test(secret)) throw new SetupError('STOWAGE_API_KEY must be visible ASCII characters.');
  // An export or a large catalog takes what it takes, but a service that is gone is soon given up.
  return new Stowage({
    url: target,
    apiKey: secret,
    deadlineMs: Infinity,
    resendAfterMs: 60_000,
    maxAttempts: 5,
  });
}

/** The problem with this one request. Throws on what would go wrong with the next one too. */
export function problemIn(error: unknown): ProblemDocument {
  const problem = error instanceof StowageError && !error.isOutcomeUnknown ? error.problem : undefined;
  if (!problem || problem.status === 401 || problem.status === 403) throw error;
  return problem;
}

/** For a command of many: one that is malformed is refused like one that is rejected, and stops no other. */
export function sendOrRefuse(
  stowage: Stowage,
  ...command: Parameters<Stowage['command']>
): Promise<Accepted<Schemas['AcceptedCommand']> | { ok: false; body: ProblemDocument }> {
  return stowage.command(...command).catch((error: unknown) => ({ ok: false, body: problemIn(error) }));
}
