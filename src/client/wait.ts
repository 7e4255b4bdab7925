import type { Schemas } from './client.js';
import { backOff, isTransient, watchdog } from './retry.js';

export interface WaitOptions {
  /** `reviewed` also returns an open gate, as soon as it needs a human. */
  until?: 'resolved' | 'reviewed';
  /** How long the service may stay out of reach before the last error is thrown. Five minutes by default. */
  retryForMs?: number;
  /** The `wait` of each call. 25 by default, which is below the idle limit of most proxies. */
  pollSeconds?: number;
  signal?: AbortSignal;
}

type ReadGate = (query: { wait?: number; until?: 'reviewed' }, signal: AbortSignal) => Promise<Schemas['Gate']>;

const SLACK_SECONDS = 15;

/** Long-polls a gate, through lost connections and restarts. */
export async function pollGate(
  read: ReadGate,
  { until = 'resolved', retryForMs = 300_000, pollSeconds = 25, signal }: WaitOptions = {},
): Promise<Schemas['Gate']> {
  const query = { wait: pollSeconds, ...(until === 'reviewed' && { until }) };
  let failures = 0;
  let failingSince: number | undefined;
  for (;;) {
    signal?.throwIfAborted();
    const due = Date.now() + pollSeconds * 1000;
    const poll = watchdog((pollSeconds + SLACK_SECONDS) * 1000, signal);
    try {
      // After a failure, a call that returns at once shows that the service is back.
      const gate = await read(failures > 0 ? {} : query, poll.signal);
      if (gate.state !== 'open' || (until === 'reviewed' && gate.needsHuman)) return gate;
      failures = 0;
      failingSince = undefined;
    } catch (error) {
      signal?.throwIfAborted();
      failingSince ??= Date.now();
      if (!isTransient(error) || Date.now() - failingSince >= retryForMs) throw error;
      failures += 1;
    } finally {
      poll.stop();
    }
    // A service that is shutting down ends its polls early, and must not be asked again at once.
    if (failures > 0 || Date.now() < due) await backOff(failures, signal);
  }
}
