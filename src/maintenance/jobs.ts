import { LRUCache } from 'lru-cache';
import { randomUUID } from 'node:crypto';
import { messageOf, Problem } from '../problem';
import type { Watch } from '../projections/projections';
import type { Report } from './verify/report';

const JOBS_KEPT = 16;

export interface Results {
  readonly rebuild: { readonly commits: number };
  readonly verify: Report;
}

export type JobKind = keyof Results;
export type Work = { readonly [Kind in JobKind]: (watch: Watch) => Promise<Results[Kind]> };

export interface Job<Kind extends JobKind = JobKind> {
  readonly id: string;
  readonly kind: Kind;
  status: 'running' | 'done' | 'failed';
  progress: { readonly step: string; readonly done: number; readonly total?: number };
  result?: Results[Kind];
  error?: string;
}

/** Long work on an instance's data folder, one piece at a time. */
export class Jobs {
  private readonly recent = new LRUCache<string, Job>({ max: JOBS_KEPT });
  private readonly stopping = new AbortController();
  private running: { readonly job: Job; readonly ended: Promise<void> } | undefined;

  constructor(private readonly work: Work) {}

  /** Asking for what is already running joins it, so a request can be repeated. */
  start(kind: JobKind): Job {
    if (this.running?.job.kind === kind) return this.running.job;
    if (this.running)
      throw new Problem('job_running', `A ${this.running.job.kind} is running. Wait for it to end.`);
    const job: Job = { id: randomUUID(), kind, status: 'running', progress: { step: 'Starting', done: 0 } };
    this.recent.set(job.id, job);
    this.running = { job, ended: this.run(job) };
    return job;
  }

  get(id: string): Job {
    const job = this.recent.get(id);
    if (!job)
      throw new Problem('not_found', 'This instance knows no such job. A restart ends and forgets them.');
    return job;
  }

  async stop(): Promise<void> {
    this.stopping.abort(new Error('The service is stopping.'));
    await this.running?.ended;
  }

  private async run(job: Job): Promise<void> {
    const progress: Watch['progress'] = (step, done, total) => (job.progress = { step, done, total });
    try {
      job.result = await this.work[job.kind]({ signal: this.stopping.signal, progress });
      job.status = 'done';
    } catch (error) {
      job.error = messageOf(error);
      job.status = 'failed';
    }
    this.running = undefined;
  }
}
