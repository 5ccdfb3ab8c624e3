import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, getSchemaPath, SwaggerModule, type OpenAPIObject } from '@nestjs/swagger';
import { OPERATION } from '../commands/inventory/operation-shapes';
import { REASONS } from '../domain/rejection';
import { API_VERSION } from '../reply';
import { ENTRY } from './entries/entry-shapes';
import { GAME_EVENT, INVENTORY_EVENT } from './event-shapes';
import { EXAMPLES } from './examples';

const UNIONS = [OPERATION, ENTRY, INVENTORY_EVENT, GAME_EVENT];

interface Operation {
  operationId: string;
  requestBody?: { content: Record<string, { examples?: object }> };
}

interface Schema {
  type?: string;
  format?: string;
  enum?: unknown[];
  default?: unknown;
  required?: string[];
  properties?: Record<string, Schema>;
  oneOf?: Schema[];
  items?: Schema;
  additionalProperties?: Schema | boolean;
}

/** Serves /openapi.json and /docs. The document is made at the first request. */
export function describe(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => documentOf(app), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Stowage',
    swaggerOptions: { validatorUrl: null },
  });
}

function documentOf(app: INestApplication): OpenAPIObject {
  const base = new DocumentBuilder()
    .setTitle('Stowage')
    .setDescription('An event-sourced inventory service for games.')
    .setVersion(String(API_VERSION))
    .addServer('/')
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'API key' })
    .build();
  const document = SwaggerModule.createDocument(app, base, {
    operationIdFactory: (_controller, method) => method,
    extraModels: UNIONS.flatMap(({ shapes }) => shapes),
  });

  const reasons = Object.entries(REASONS).map(([code, title]) => `- \`${code}\`: ${title}`);
  const schemas = (document.components?.schemas ?? {}) as Record<string, Schema>;
  Object.assign(schemas, {
    ...Object.fromEntries(UNIONS.map(({ name, definition }) => [name, definition])),
    ReasonCode: { type: 'string', enum: Object.keys(REASONS), description: reasons.join('\n') },
  });
  // Generators make only the types that something refers to. The labels beside an event stay undeclared.
  Object.assign(schemas.CloudEvent?.properties ?? {}, { data: { $ref: getSchemaPath(GAME_EVENT.name) } });
  Object.values(schemas).forEach(addHints);
  const operations = Object.values(document.paths).flatMap(
    (methods) => Object.values(methods) as Operation[],
  );
  for (const { operationId, requestBody } of operations) {
    const examples = Object.entries(EXAMPLES[operationId] ?? {}).map(
      ([name, value]) => [name, { value }] as const,
    );
    for (const content of Object.values(requestBody?.content ?? {}))
      content.examples = Object.fromEntries(examples);
  }
  return document;
}

/** What a generator would otherwise guess wrongly, or leave for its user to fill in. */
function addHints(schema: Schema): void {
  const { properties = {}, required = [], oneOf = [], items, additionalProperties } = schema;
  if (schema.type === 'number') {
    if (schema.enum?.every(Number.isInteger)) schema.type = 'integer';
    else schema.format ??= 'double';
  }
  for (const [name, field] of Object.entries(properties)) {
    if (required.includes(name) && field.type === 'string' && field.enum?.length === 1)
      [field.default] = field.enum;
  }
  for (const inner of [...Object.values(properties), ...oneOf, items, additionalProperties]) {
    if (typeof inner === 'object') addHints(inner);
  }
}
