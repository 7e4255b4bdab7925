import { Mutex } from 'async-mutex';

/** One mutex for each session, kept only while someone holds it or waits for it. */
export class SessionLocks {
  readonly #mutexes = new Map<string, Mutex>();

  async run<T>(sessionId: string, work: () => Promise<T>): Promise<T> {
    const mutex = this.#mutexes.get(sessionId) ?? new Mutex();
    this.#mutexes.set(sessionId, mutex);
    try {
      return await mutex.runExclusive(work);
    } finally {
      if (!mutex.isLocked() && this.#mutexes.get(sessionId) === mutex) this.#mutexes.delete(sessionId);
    }
  }
}
