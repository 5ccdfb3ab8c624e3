import { Database } from '../../projections/telemetry/database';
import { serveParent } from '../../remote/parent';
import { Findings, type Report } from './report';
import { Verification, type VerifySetup } from './verification';

export interface VerifyApi {
  verify(setup: VerifySetup, scratchFile: string): Promise<Report>;
}

let scratch: Database | undefined;

const api: VerifyApi = {
  async verify(setup, scratchFile) {
    const findings = new Findings();
    scratch = await Database.open(scratchFile);
    await new Verification(setup, scratch, findings, (...step) => parent.progress(...step)).run();
    return findings.report;
  },
};

const parent = serveParent(api, () => Promise.resolve(scratch?.close()));
