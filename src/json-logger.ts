import { ConsoleLogger, Logger } from '@nestjs/common';

/** One JSON object a line, without Nest's account of its own start. */
class JsonLogger extends ConsoleLogger {
  constructor() {
    super({ json: true });
  }

  override log(message: unknown, ...rest: unknown[]): void {
    if (rest.at(-1) === 'Stowage') super.log(message, ...rest);
  }
}

export function logAsJson(): Logger {
  Logger.overrideLogger(new JsonLogger());
  return new Logger('Stowage');
}
