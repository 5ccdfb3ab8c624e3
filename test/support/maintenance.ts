import { accepted } from '../api/helpers';
import { until } from './until';

export async function endOf(api, { id }) {
  let job;
  await until(async () => (job = await accepted(api.get(`/admin/jobs/${id}`))).status !== 'running');
  if (job.status !== 'done') throw new Error(`The ${job.kind} failed: ${job.error}`);
  return job.result;
}

/** Runs a rebuild or a verify, and resolves to its result. */
export async function runJob(api, kind) {
  return endOf(api, await accepted(api.send('POST', `/admin/${kind}`)));
}

/** The body of a read, asked again while a projection is catching up. */
export async function whenCurrent(api, path) {
  let answer;
  await until(async () => (answer = await api.get(path)).status !== 503 && answer.body.isCurrent !== false);
  return accepted(answer);
}

/** Resolves once both projections have every command so far. */
export async function caughtUp(api) {
  await whenCurrent(api, '/game/inventories?near=0,0,0&radius=1');
  await whenCurrent(api, '/audit/commands?limit=1');
}
