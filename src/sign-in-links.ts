import { hash } from 'node:crypto';
import { newSecret, type ApiKey } from './api-keys';
import type { DataFolder } from './data-folder';

export const PRINTED_LINK_MINUTES = 10;

/**
 * Links that sign in to the console. A browser's history keeps a link, so it holds no key, only a ticket that works
 * once. The ticket is in the fragment, which no request carries and so no proxy logs.
 */
export class SignInLinks {
  /** What a ticket is exchanged for. It lasts until the service stops. */
  readonly key: ApiKey = { name: 'console', role: 'ops', secret: newSecret() };
  /** When each ticket lapses, by its hash. */
  private readonly tickets = new Map<string, number>();
  private serviceUrl = '';

  constructor(
    private readonly folder: DataFolder,
    private readonly now: () => number,
  ) {}

  /** Safe in a log: it only names a page in the data folder, which no other user can read. */
  get fileLink(): string {
    return this.folder.signInPageUrl;
  }

  /** Call once the service listens. */
  open(serviceUrl: string): void {
    this.serviceUrl = serviceUrl;
    this.writePage();
  }

  /** For a terminal, since some browsers cannot open the file. A terminal may be recorded, so it soon lapses. */
  printableLink(): string {
    return this.linkUntil(this.now() + PRINTED_LINK_MINUTES * 60_000);
  }

  /** Uses the ticket up, and tells whether it was good. */
  redeem(ticket: string): boolean {
    const id = hash('sha256', ticket);
    const lapsesAt = this.tickets.get(id) ?? -Infinity;
    // First, so that a full disk does not leave the page with a spent ticket for good.
    if (lapsesAt === Infinity) this.writePage();
    this.tickets.delete(id);
    return this.now() < lapsesAt;
  }

  private writePage(): void {
    const link = this.linkUntil(Infinity);
    this.folder.writeSignInPage(
      `<!doctype html><title>Stowage</title><meta http-equiv="refresh" content="0;url=${link}">\n`,
    );
  }

  private linkUntil(time: number): string {
    const ticket = newSecret();
    this.tickets.set(hash('sha256', ticket), time);
    return `${this.serviceUrl}/console/#ticket=${ticket}`;
  }
}
