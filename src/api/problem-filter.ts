import { Catch, HttpException, Logger, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { LogUnavailable } from '../log/event-log';
import { malformed, messageOf, Problem } from '../problem';
import { problemReply } from '../reply';
import { send } from './exchange';

const OUTAGE_LOG_INTERVAL_MS = 5000;

/** Answers every error with a problem document. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  private readonly logger = new Logger('Requests');
  private outageLoggedAt = -Infinity;

  catch(error: unknown, host: ArgumentsHost): void {
    this.answer(error, host.switchToHttp().getResponse());
  }

  answer(error: unknown, response: FastifyReply): void {
    send(response, problemReply(this.problemFor(error, response)));
  }

  private problemFor(error: unknown, { request }: FastifyReply): Problem {
    if (error instanceof Problem) return error;
    if (error instanceof LogUnavailable) return this.outage(error);

    const status =
      error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
    if (status === 404) return new Problem('not_found', 'There is no such route. /docs lists them all.');
    if (status === 413)
      return new Problem('too_large', `The limit is ${request.routeOptions.bodyLimit} bytes.`);
    if (status === 415) return new Problem('unsupported_media_type', 'Send application/json.');
    if (status !== undefined && status < 500) {
      const path = (error as { code?: string }).code === 'FST_ERR_BAD_URL' ? ['url'] : [];
      return malformed([{ path, message: `cannot be read: ${messageOf(error)}` }]);
    }

    this.logger.error(`${request.method} ${String(request.routeOptions.url)} failed`, (error as Error).stack);
    return new Problem(
      'internal',
      "The cause is in the service's log. Send the same key again to learn the outcome.",
    );
  }

  private outage(error: LogUnavailable): Problem {
    if (performance.now() - this.outageLoggedAt > OUTAGE_LOG_INTERVAL_MS) {
      this.outageLoggedAt = performance.now();
      this.logger.error(error.message);
    }
    return new Problem(
      'unavailable',
      'The store did not answer, so the outcome is unknown. Send the same key again.',
    );
  }
}
