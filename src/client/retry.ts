import { ProofgateError } from './api.js';

/** Whether the same call could succeed later: the connection failed, or the service was busy or restarting. */
export function isTransient(error: unknown): boolean {
  return !(error instanceof ProofgateError) || error.status >= 500 || error.status === 429 || error.status === 408;
}

/** Waits longer after each failure, up to 5 s. The jitter keeps clients from all returning at once after a restart. */
export function backOff(failures: number, signal?: AbortSignal): Promise<void> {
  const ms = Math.min(5000, 200 * 2 ** failures) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener('abort', wake);
  });
}

export interface Watchdog {
  signal: AbortSignal;
  /** Starts the time again. */
  feed(): void;
  /** Ends the call, if it still runs, and frees the timer. */
  stop(): void;
}

/** Aborts a call after a silence, since a connection lost in a laptop's sleep never reports an error. */
export function watchdog(silenceMs: number, outer?: AbortSignal): Watchdog {
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stop = (): void => {
    clearTimeout(timer);
    outer?.removeEventListener('abort', stop);
    controller.abort();
  };
  const feed = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(new Error(`The service sent nothing for ${silenceMs} ms.`)), silenceMs);
  };
  feed();
  outer?.addEventListener('abort', stop);
  return { signal: controller.signal, feed, stop };
}
