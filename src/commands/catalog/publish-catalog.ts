import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Catalog } from '../../domain/catalog/catalog';
import type { Retirement } from '../../domain/catalog/retirement';
import { jsonBytes } from '../../domain/json';
import { CATALOG_STREAM } from '../../log/streams';
import { Problem } from '../../problem';
import { reply, type Reply } from '../../reply';
import { History } from '../../state/history';
import { States } from '../../state/states';
import type { Decision, Occasion } from '../intent';
import { Transactor } from '../transactor';
import { measureImpact, type Impact } from './impact';

export interface PublishOptions {
  readonly callerName: string;
  readonly traceparent?: string;
  /** Confirms that things may leave the catalog. */
  readonly retire?: boolean;
  /** Publish only if the present version is one of these. */
  readonly ifVersion?: readonly number[];
  readonly dryRun?: boolean;
}

export interface Publication {
  readonly version: number;
  readonly changed: boolean;
  readonly retired: readonly Retirement[];
  readonly affected?: Impact;
}

export class PublishCatalog extends Command<Reply<Publication>> {
  constructor(
    readonly catalog: Catalog,
    readonly options: PublishOptions,
  ) {
    super();
  }
}

@CommandHandler(PublishCatalog)
export class PublishCatalogHandler implements ICommandHandler<PublishCatalog> {
  constructor(
    private readonly transactor: Transactor,
    private readonly states: States,
    private readonly history: History,
  ) {}

  async execute(command: PublishCatalog): Promise<Reply<Publication>> {
    const { callerName, traceparent, dryRun } = command.options;
    const { record, seen } = await this.transactor.transact({
      streams: [CATALOG_STREAM],
      provenance: { caller: callerName, traceparent },
      bytes: jsonBytes(command.catalog),
      dryRun,
      decide: (occasion) => decidePublication(command, occasion),
      observe: ({ rules }) => rules,
    });
    const [event] = record?.events ?? [];
    const retired = event?.type === 'CatalogPublished' ? event.data.retired : [];
    const affected = dryRun && seen ? await measureImpact(this.history, this.states, seen) : undefined;
    return reply({ version: seen?.version ?? 0, changed: event !== undefined, retired, affected });
  }
}

function decidePublication({ catalog, options }: PublishCatalog, { scene }: Occasion): Decision {
  const { version } = scene.catalog;
  if (options.ifVersion && !options.ifVersion.includes(version)) {
    throw new Problem('catalog_changed', `The catalog is at version ${version}.`, { version });
  }
  if (scene.catalog.equals(catalog)) return { events: [] };
  const event = scene.catalog.next(catalog);
  const { retired } = event.data;
  if (retired.length > 0 && !options.retire && !options.dryRun) {
    const detail = `It drops ${retired.length} thing(s). Confirm with retire=true: what exists is kept, but no more is made.`;
    throw new Problem('retirement_unconfirmed', detail, { retired });
  }
  return { events: [event] };
}
