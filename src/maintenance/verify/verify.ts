import type { Watch } from '../../projections/projections';
import { removeTelemetry, replicaOf } from '../../projections/telemetry/files';
import { Remote } from '../../remote/remote';
import type { Report } from './report';
import type { VerifySetup } from './verification';
import type { VerifyApi } from './verify.process';

/** In a process of its own, which changes nothing but a scratch file. */
export async function verify(setup: VerifySetup, { signal, progress }: Watch): Promise<Report> {
  signal.throwIfAborted();
  const scratchFile = replicaOf(setup.telemetryFile);
  removeTelemetry(scratchFile);
  const listener = { progress, warn: () => undefined };
  const remote = Remote.process<VerifyApi>('The check', require.resolve('./verify.process'), listener);
  const stop = (): void => void remote.stop();
  signal.addEventListener('abort', stop);
  try {
    return await remote.call('verify', setup, scratchFile);
  } finally {
    signal.removeEventListener('abort', stop);
    await remote.stop();
    removeTelemetry(scratchFile);
  }
}
