import { ConsoleLogger, Logger, type LogLevel } from '@nestjs/common';

/** One JSON object a line, without Nest's account of its own start. */
class JsonLogger extends ConsoleLogger {
  constructor() {
    super({ json: true });
  }

  override log(message: unknown, ...rest: unknown[]): void {
    if (rest.at(-1) === 'Stowage') super.log(message, ...rest);
  }

  /** Nest would send errors to stderr. */
  protected override printMessages(
    messages: unknown[],
    context?: string,
    level?: LogLevel,
    _stream?: unknown,
    stack?: unknown,
  ): void {
    super.printMessages(messages, context, level, 'stdout', stack);
  }
}

export function logAsJson(): Logger {
  Logger.overrideLogger(new JsonLogger());
  return new Logger('Stowage');
}
