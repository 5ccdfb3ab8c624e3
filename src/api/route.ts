import { applyDecorators, Get, HttpCode, Post, Put } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBearerAuth, ApiBody, ApiExtraModels, ApiHeader, ApiOperation } from '@nestjs/swagger';
import { ApiParam, ApiQuery, ApiResponse, getSchemaPath } from '@nestjs/swagger';
import { layoutOf, type Shape } from '../validation/field';
import { ID } from '../validation/types';
import { ACCESS, type Access } from './access';
import { KEY_HEADER } from './exchange';
import { NoQuery } from './query-shapes';
import { ProblemDocument } from './reply-shapes';

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
    isAlwaysOpen?: boolean;
    isStream?: boolean;
    bodyLimit?: number;
    query?: Shape;
  }
}

const METHODS = { GET: Get, POST: Post, PUT: Put };

/** An answer that is not one JSON object. */
interface Stream {
  readonly mediaTypes: readonly string[];
  /** The shape of each message in it. */
  readonly of?: Shape;
  /** Each with its description. */
  readonly headers?: Record<string, string>;
}

export interface RouteOptions {
  readonly access: Access;
  /** Whether it answers while the service is not ready. */
  readonly isAlwaysOpen?: boolean;
  readonly summary: string;
  readonly query?: Shape;
  readonly body?: Shape;
  readonly bodyLimit?: number;
  readonly key?: 'required' | 'optional';
  readonly replies: Record<number, Shape>;
  readonly stream?: Stream;
}

/** Declares a route once: to Nest, to the access check and to OpenAPI. */
export function Route(method: keyof typeof METHODS, path: string, options: RouteOptions): MethodDecorator {
  const { access, isAlwaysOpen, summary, query, body, bodyLimit, key, replies, stream } = options;
  const roles = ACCESS[access];
  const problem = { 'application/problem+json': { schema: { $ref: getSchemaPath(ProblemDocument) } } };
  const decorators: (MethodDecorator | ClassDecorator)[] = [
    METHODS[method](path),
    // Unless the handler sets another. Nest's own default for a POST is 201.
    HttpCode(200),
    RouteConfig({ access, isAlwaysOpen, isStream: stream !== undefined, bodyLimit, query: query ?? NoQuery }),
    ApiOperation({ summary, description: roles ? `Roles: ${roles.join(', ')}.` : 'Needs no key.' }),
    ApiExtraModels(ProblemDocument),
    ApiResponse({ status: 'default', description: 'A rejection, or another problem.', content: problem }),
    ...Object.entries(replies).map(([status, type]) =>
      ApiResponse({ status: Number(status), description: 'Success.', type }),
    ),
    ...(path.match(/(?<=:)\w+/g) ?? []).map((name) => ApiParam({ name, schema: ID.schema })),
  ];
  if (roles) decorators.push(ApiBearerAuth());
  if (access === 'command')
    decorators.push(
      ApiHeader({ name: 'traceparent', required: false, description: 'Kept with the events.' }),
    );
  for (const [name, { type, ...field }] of layoutOf(query ?? NoQuery).fields) {
    decorators.push(ApiQuery({ name, schema: type.schema, ...field }));
  }
  if (body) decorators.push(ApiBody({ type: body }));
  if (key) {
    const description = 'Makes a repeat get the first answer. 1 to 128 visible ASCII characters.';
    decorators.push(ApiHeader({ name: KEY_HEADER, required: key === 'required', description }));
  }
  if (stream) decorators.push(...describeStream(stream));
  return applyDecorators(...decorators);
}

function describeStream({ mediaTypes, of, headers = {} }: Stream): MethodDecorator[] {
  const schema = of ? { $ref: getSchemaPath(of) } : { type: 'string', format: 'binary' };
  const response = ApiResponse({
    status: 200,
    description: 'Success.',
    content: Object.fromEntries(mediaTypes.map((type) => [type, { schema }])),
    headers: Object.fromEntries(
      Object.entries(headers).map(([name, description]) => [
        name,
        { description, schema: { type: 'string' } },
      ]),
    ),
  });
  return of ? [response, ApiExtraModels(of)] : [response];
}
