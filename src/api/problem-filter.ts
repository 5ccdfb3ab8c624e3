import { Catch, HttpException, Logger, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LogDamaged, LogUnavailable } from '../log/event-log';
import { NewerSchema } from '../log/record';
import { malformed, messageOf, Problem } from '../problem';
import { problemReply, type Reply } from '../reply';
import { send, senderOf } from './exchange';

const OUTAGE_LOG_INTERVAL_MS = 5000;
const CUT_SHORT: unknown[] = ['ERR_STREAM_PREMATURE_CLOSE', 'ABORT_ERR'];

/** Answers every error with a problem document. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  private readonly logger = new Logger('Requests');
  private outageLoggedAt = -Infinity;

  catch(error: unknown, host: ArgumentsHost): void {
    this.answer(error, host.switchToHttp().getResponse());
  }

  answer(error: unknown, response: FastifyReply): void {
    const { request } = response;
    // A caller who leaves in the middle of a streamed answer is no fault of the service's.
    if (response.raw.destroyed && CUT_SHORT.includes((error as { code?: string }).code)) return;
    const what = `${request.method} ${String(request.routeOptions.url)}`;
    send(
      response,
      this.replyTo(routingProblem(error, request) ?? error, what, senderOf(request).traceparent),
    );
  }

  /** `what` names the work for the log, and holds nothing that a caller sent. */
  replyTo(error: unknown, what: string, traceparent?: string): Reply {
    if (error instanceof Problem) return problemReply(error);
    if (error instanceof LogUnavailable) return problemReply(this.outage(error));
    if (error instanceof NewerSchema) return problemReply(new Problem('unavailable', error.message));
    if (error instanceof LogDamaged) {
      this.logRarely(error);
      return problemReply(new Problem('internal', error.message));
    }
    this.logger.error(
      `${what} failed${traceparent ? `, in traceparent ${traceparent}` : ''}`,
      (error as Error).stack,
    );
    const detail = "The cause is in the service's log. Send the same key again to learn the outcome.";
    return problemReply(new Problem('internal', detail));
  }

  /** Under load, a fault of the log fails thousands of requests a second. */
  private logRarely({ message }: Error): void {
    if (performance.now() - this.outageLoggedAt <= OUTAGE_LOG_INTERVAL_MS) return;
    this.outageLoggedAt = performance.now();
    this.logger.error(message);
  }

  private outage(error: LogUnavailable): Problem {
    this.logRarely(error);
    return new Problem(
      'unavailable',
      'The store did not answer, so the outcome is unknown. Send the same key again.',
    );
  }
}

/** What Nest or Fastify refused before any handler ran. */
function routingProblem(error: unknown, request: FastifyRequest): Problem | undefined {
  if (error instanceof Problem) return undefined;
  const status =
    error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
  if (status === undefined || status >= 500) return undefined;
  if (status === 404) return new Problem('not_found', 'There is no such route. /docs lists them all.');
  if (status === 413)
    return new Problem('too_large', `The limit is ${request.routeOptions.bodyLimit} bytes.`);
  if (status === 415) return new Problem('unsupported_media_type', 'Send application/json.');
  const path = (error as { code?: string }).code === 'FST_ERR_BAD_URL' ? ['url'] : [];
  return malformed([{ path, message: `cannot be read: ${messageOf(error)}` }]);
}
