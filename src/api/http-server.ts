import type { DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Keyring } from '../api-keys';
import { LIMITS } from '../limits';
import { messageOf, SetupError } from '../problem';
import { parseQuery } from '../validation/parse';
import { guardRoutes } from './access';
import { startInCohorts } from './cohorts';
import { serveConsole } from './console-files';
import { limitLargeBodies } from './large-bodies';
import { describe } from './openapi';
import { describeFields } from './openapi-fields';
import type { ProblemFilter } from './problem-filter';
import type { Readiness } from './readiness';
import { Request, routeUpgrades } from './upgrades';

const TIMEOUT_CHECK_MS = 1000;
/** With Node's 511, a burst of connections would wait for TCP to try again, and not get its 503. */
const BACKLOG = 4096;
const CLOSE_GRACE_MS = 15_000;
/** High enough that it is validation, not the router, that explains an overlong id. */
const MAX_PARAM_LENGTH = 16_384;

/** Nest on Fastify, with access checks, problem documents, OpenAPI and the console. */
export class HttpServer {
  private readonly connections = new Set<Socket>();

  private constructor(private readonly app: NestFastifyApplication) {
    app.getHttpServer().on('connection', (socket) => {
      this.connections.add(socket.once('close', () => this.connections.delete(socket)));
    });
  }

  static async create(
    module: DynamicModule,
    keyring: Keyring,
    readiness: Readiness,
    problems: ProblemFilter,
  ): Promise<HttpServer> {
    const adapter = new FastifyAdapter({
      http: {
        IncomingMessage: Request,
        maxHeaderSize: LIMITS.headerBytes,
        headersTimeout: LIMITS.silentSeconds * 1000,
        connectionsCheckingInterval: TIMEOUT_CHECK_MS,
      },
      bodyLimit: LIMITS.commandBytes,
      requestTimeout: LIMITS.requestSeconds * 1000,
      keepAliveTimeout: LIMITS.idleSeconds * 1000,
      return503OnClosing: false,
      routerOptions: { maxParamLength: MAX_PARAM_LENGTH },
      frameworkErrors: (error: Error, _request: unknown, response: FastifyReply) =>
        problems.answer(error, response),
      // Nest's middleware layer would run on every request, and nothing uses it.
      skipMiddie: true,
    });
    const fastify = adapter.getInstance<FastifyInstance>();
    fastify.server.maxConnections = LIMITS.connections;
    startInCohorts(fastify, keyring);
    guardRoutes(fastify, keyring, readiness);
    checkInput(fastify);
    limitLargeBodies(fastify);
    continueOnceTaken(fastify);
    routeUpgrades(fastify);
    serveConsole(fastify);

    const options = { bodyParser: false, abortOnError: false, forceCloseConnections: false };
    const app = await NestFactory.create<NestFastifyApplication>(module, adapter, options);
    app.useGlobalFilters(problems);
    describeFields();
    describe(app);
    await app.init();
    return new HttpServer(app);
  }

  /** Returns the URL at which this machine reaches it. */
  async listen(host: string, port: number): Promise<string> {
    try {
      await this.app.getHttpAdapter().getInstance().listen({ host, port, backlog: BACKLOG });
    } catch (error) {
      const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
      const why = isTaken
        ? 'the port is in use. Choose another with --port or STOWAGE_PORT'
        : messageOf(error);
      throw new SetupError(`Cannot listen on ${host}:${port}: ${why}.`, { cause: error });
    }
    const bound = this.app.getHttpServer().address() as { address: string; port: number };
    const address = { '0.0.0.0': '127.0.0.1', '::': '::1' }[bound.address] ?? bound.address;
    return `http://${address.includes(':') ? `[${address}]` : address}:${bound.port}`;
  }

  /** Lets requests in progress finish, closing each kept-alive connection as it falls idle. */
  async close(): Promise<void> {
    const server = this.app.getHttpServer();
    const sweep = setInterval(() => {
      server.closeIdleConnections();
      // Node takes a connection that has never been used for a busy one.
      for (const socket of this.connections) if (socket.bytesRead === 0) socket.destroy();
    }, 20);
    const deadline = setTimeout(() => server.closeAllConnections(), CLOSE_GRACE_MS);
    await this.app.close();
    clearInterval(sweep);
    clearTimeout(deadline);
  }
}

/** Node would ask for the body on arrival, and so promise an answer to a request that may yet be refused unread. */
function continueOnceTaken(fastify: FastifyInstance): void {
  const asking = new WeakSet<ServerResponse>();
  fastify.server.on('checkContinue', (request, response) => {
    asking.add(response);
    fastify.routing(request, response);
  });
  fastify.addHook('preParsing', (_request, { raw }, body, done) => {
    if (asking.has(raw)) raw.writeContinue();
    done(null, body);
  });
}

function checkInput(fastify: FastifyInstance): void {
  // Routes decode their own bodies: Fastify's parser refuses "__proto__", which is a legal id.
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  fastify.addHook('onRoute', (route) => {
    route.bodyLimit ??= route.config?.bodyLimit;
    // HEAD would make a whole export, or hold a feed open, to send none of it.
    // By now it is too late to keep Fastify from adding that route.
    if (route.config?.isStream && route.method === 'HEAD')
      route.handler = (_request, response) => response.callNotFound();
  });
  // Strict, so that a misspelt dryRun cannot run for real.
  fastify.addHook('onRequest', (request, _response, done) => {
    // Only reads have parameters that are required.
    const isChecked = request.method !== 'POST' || request.url.includes('?');
    const shape = isChecked ? request.routeOptions.config.query : undefined;
    if (shape) request.query = parseQuery(shape, request.query);
    done();
  });
}
