import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { join } from 'node:path';

/** The same from src/api and from dist/api. */
const BUILT = join(__dirname, '../../dist/console');

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // With no policy allowed, the browser refuses to parse any string as HTML.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
];

const HEADERS = {
  'content-security-policy': POLICY.join('; '),
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

/** The console's files hold no data, and need no key. Every path but an asset's gets its one page. */
export function serveConsole(fastify: FastifyInstance): void {
  void fastify.register(async (scope) => {
    scope.addHook('onRoute', (route) => {
      route.config = { ...route.config, access: 'public' };
    });
    scope.addHook('onRequest', (_request, response, done) => {
      void response.headers(HEADERS);
      done();
    });
    // An asset's name holds a hash of its content.
    await scope.register(fastifyStatic, {
      root: join(BUILT, 'assets'),
      prefix: '/console/assets/',
      index: false,
      immutable: true,
      maxAge: '1y',
    });
    for (const path of ['/console', '/console/*']) {
      scope.get(path, (_request, response) =>
        response.header('cache-control', 'no-cache').sendFile('index.html', BUILT, { cacheControl: false }),
      );
    }
  });
}
