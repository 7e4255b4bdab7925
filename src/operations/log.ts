import { type DestinationStream, type Logger, pino } from 'pino';
import { excerpt } from '../shell/mask.js';

export function createLog(level: string, destination?: DestinationStream): Logger {
  return pino({ level, base: undefined, serializers: { err: describeError } }, destination);
}

/** An error's other fields can hold a query's values or a reply's body, so they stay out. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: excerpt(String(error)) };
  return { type: error.name, message: excerpt(error.message), stack: excerpt(error.stack ?? '', 4000) };
}
