import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { CatalogShape } from '../validation/catalog-shapes';
import { takeDeclarations } from '../validation/field';

/** Tells Swagger of the fields declared so far. They do not do so themselves, since the CLI would have to load it. */
export function describeFields(): void {
  for (const { target, name, type, required, description } of takeDeclarations()) {
    ApiProperty({ ...type.schema, required, description })(target, name);
  }
  ApiSchema({ name: 'Catalog' })(CatalogShape);
}
