import { Thread } from './sqlite-thread.js';

/** Past this the writer stops to empty the log. Busy index pages are written many times until then, and copied once. */
export const LOG_BYTES = 64 * 1024 * 1024;
const COPY_BYTES = 0.8 * LOG_BYTES;
const PAUSE_MS = 100;

/** Empties the log before it is full. Another thread copies most of it, so that writes wait only for the rest. */
export class LogKeeper {
  #copier: Thread<'copy'> | undefined;
  #notBefore = 0;

  constructor(
    private readonly file: string,
    /** Has the writer copy the rest, and start the log again. */
    private readonly restart: () => Promise<unknown>,
  ) {}

  hear(logBytes: number): void {
    if (logBytes > COPY_BYTES && performance.now() >= this.#notBefore) void this.#empty();
  }

  async close(): Promise<void> {
    await this.#copier?.close();
  }

  async #empty(): Promise<void> {
    this.#notBefore = Infinity;
    if (!this.#copier || this.#copier.isDead) this.#copier = new Thread('copier.worker.js', this.file);
    // After a failure the log still holds everything, and the writer empties it once it is full.
    await this.#copier
      .order('copy')
      .then(this.restart)
      .catch(() => {});
    this.#notBefore = performance.now() + PAUSE_MS;
  }
}
