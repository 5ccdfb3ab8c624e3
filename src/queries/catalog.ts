import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Problem } from '../problem';
import { reply, type Reply } from '../reply';
import { History } from '../state/history';
import { States } from '../state/states';

export class GetCatalog extends Query<Reply> {
  constructor(readonly version?: number) {
    super();
  }
}

@QueryHandler(GetCatalog)
export class GetCatalogHandler implements IQueryHandler<GetCatalog> {
  constructor(
    private readonly states: States,
    private readonly history: History,
  ) {}

  async execute({ version }: GetCatalog): Promise<Reply> {
    const found =
      version === undefined
        ? await this.states.read([], ({ catalog }) => ({
            version: catalog.version,
            catalog: catalog.catalog,
          }))
        : (await this.history.catalogs.publication(version))?.data;
    if (!found) throw new Problem('not_found', `There is no catalog version ${String(version)}.`);
    return { ...reply({ version: found.version, catalog: found.catalog }), etag: `"${found.version}"` };
  }
}
