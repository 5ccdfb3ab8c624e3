import type { LogLocation } from '../log/open-log';
import { messageOf, Problem } from '../problem';
import type { Listener } from '../remote/protocol';
import type { Remote } from '../remote/remote';
import type { Progress } from './follower';

const RESTART_MS = 1000;
const WARN_EVERY_MS = 60_000;

export interface ProjectorSetup {
  readonly file: string;
  readonly log: LogLocation;
}

/** What the thread or process of every projection answers. */
export interface ProjectorApi {
  open(setup: ProjectorSetup): Promise<void>;
  catchUp(patienceMs: number): Promise<Progress>;
}

type Calls<Api> = Record<keyof Api, (...args: never[]) => unknown>;

/** Runs a projection away from the request thread, and starts it again if it dies. */
export class Projector<Api extends ProjectorApi & Calls<Api>> {
  private running: { readonly remote: Remote<Api>; readonly opened: Promise<void> } | undefined;
  private timer: NodeJS.Timeout | undefined;
  private isWanted = false;
  private lastWarning = { message: '', at: -Infinity };

  constructor(
    private readonly name: string,
    private readonly launch: (name: string, listener: Listener) => Remote<Api>,
    readonly setup: ProjectorSetup,
    private readonly onWarning: (message: string) => void,
    private readonly alarms: Pick<Listener, 'damaged' | 'outdated'> = {},
  ) {}

  /** The same projection, kept in another file. */
  into(file: string): Projector<Api> {
    return new Projector(this.name, this.launch, { ...this.setup, file }, this.onWarning);
  }

  /** A call ends the delay. */
  start(delayMs = 0): void {
    this.isWanted = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.ensureRunning(), delayMs);
  }

  async stop(): Promise<void> {
    this.isWanted = false;
    clearTimeout(this.timer);
    await this.running?.remote.stop();
  }

  /** Resolves once it can be asked things. */
  async remote(): Promise<Remote<Api>> {
    if (!this.isWanted) throw new Problem('unavailable', `${this.name} is restarting. Try again.`);
    const { remote, opened } = this.ensureRunning();
    await opened;
    return remote;
  }

  async catchUp(patienceMs: number): Promise<Progress> {
    return ((await this.remote()) as Remote<ProjectorApi>).call('catchUp', patienceMs);
  }

  private ensureRunning(): NonNullable<typeof this.running> {
    if (this.running) return this.running;
    const remote = this.launch(this.name, {
      warn: (message) => this.warn(message),
      damaged: (fault) => this.alarms.damaged?.(fault),
      outdated: (why) => this.alarms.outdated?.(why),
      progress: () => undefined,
    });
    let failure: string | undefined;
    const opened = (remote as Remote<ProjectorApi>).call('open', this.setup).catch((error: unknown) => {
      // A Problem only says that it has ended.
      if (!(error instanceof Problem)) failure = messageOf(error);
      void remote.stop();
      throw new Problem('unavailable', `${this.name} cannot start. The cause is in the service's log.`);
    });
    opened.catch(() => undefined);
    void remote.ended.then((why) => {
      this.running = undefined;
      if (failure !== undefined) this.warn(`cannot start: ${failure}`);
      else if (this.isWanted) this.warn(`stopped, and is started again: ${why}`);
      if (this.isWanted) this.start(RESTART_MS);
    });
    return (this.running = { remote, opened });
  }

  /** The same message is passed on once a minute at most. */
  warn(message: string): void {
    const at = performance.now();
    if (message === this.lastWarning.message && at - this.lastWarning.at < WARN_EVERY_MS) return;
    this.lastWarning = { message, at };
    this.onWarning(`${this.name} ${message}`);
  }
}
