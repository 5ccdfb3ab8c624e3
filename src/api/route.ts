import { applyDecorators, Get, Post, Put } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBearerAuth, ApiBody, ApiExtraModels, ApiHeader, ApiOperation } from '@nestjs/swagger';
import { ApiParam, ApiQuery, ApiResponse, getSchemaPath } from '@nestjs/swagger';
import type { Shape } from '../validation/field';
import { ID } from '../validation/types';
import { ACCESS, type Access } from './access';
import { KEY_HEADER } from './exchange';
import { NoQuery } from './query-shapes';
import { ProblemDocument } from './reply-shapes';

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
    bodyLimit?: number;
    query?: Shape;
  }
}

const METHODS = { GET: Get, POST: Post, PUT: Put };

export interface RouteOptions {
  readonly access: Access;
  readonly summary: string;
  readonly query?: Shape;
  readonly body?: Shape;
  readonly bodyLimit?: number;
  readonly key?: 'required' | 'optional';
  readonly replies: Record<number, Shape>;
  /** For an answer that is a file. Each header has its description. */
  readonly download?: { readonly mediaTypes: readonly string[]; readonly headers: Record<string, string> };
}

/** Declares a route once: to Nest, to the access check and to OpenAPI. */
export function Route(method: keyof typeof METHODS, path: string, options: RouteOptions): MethodDecorator {
  const { access, summary, query, body, bodyLimit, key, replies, download } = options;
  const roles = ACCESS[access];
  const problem = { 'application/problem+json': { schema: { $ref: getSchemaPath(ProblemDocument) } } };
  const decorators = [
    METHODS[method](path),
    RouteConfig({ access, bodyLimit, query: query ?? NoQuery }),
    ApiOperation({ summary, description: roles ? `Roles: ${roles.join(', ')}.` : 'Needs no key.' }),
    ApiExtraModels(ProblemDocument),
    ApiResponse({ status: 'default', description: 'A rejection, or another problem.', content: problem }),
    ...Object.entries(replies).map(([status, type]) =>
      ApiResponse({ status: Number(status), description: 'Success.', type }),
    ),
    ...(path.match(/(?<=:)\w+/g) ?? []).map((name) => ApiParam({ name, schema: ID.schema })),
  ];
  if (roles) decorators.push(ApiBearerAuth());
  if (query) decorators.push(ApiQuery({ type: query }));
  if (body) decorators.push(ApiBody({ type: body }));
  if (key) {
    const description = 'Makes a repeat get the first answer. 1 to 128 visible ASCII characters.';
    decorators.push(ApiHeader({ name: KEY_HEADER, required: key === 'required', description }));
  }
  if (download) decorators.push(describeDownload(download));
  return applyDecorators(...decorators);
}

function describeDownload({
  mediaTypes,
  headers,
}: NonNullable<RouteOptions['download']>): ReturnType<typeof ApiResponse> {
  const file = { schema: { type: 'string', format: 'binary' } };
  return ApiResponse({
    status: 200,
    description: 'The file, streamed.',
    content: Object.fromEntries(mediaTypes.map((type) => [type, file])),
    headers: Object.fromEntries(
      Object.entries(headers).map(([name, description]) => [
        name,
        { description, schema: { type: 'string' } },
      ]),
    ),
  });
}
