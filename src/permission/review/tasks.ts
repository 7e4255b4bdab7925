import type { Logger } from 'pino';

/** The reviews' work that goes on after a reply was sent, so that shutdown can stop it and wait for it. */
export class Tasks {
  readonly #running = new Map<AbortController, { done: Promise<void>; reviewIds: string[] }>();
  #stopped = false;

  constructor(private readonly log: Logger) {}

  /** A task that fails leaves its reviews running until their deadline ends them, so a fault never approves. */
  start(reviewIds: string[], work: (controller: AbortController) => Promise<void>): void {
    if (this.#stopped) return;
    const controller = new AbortController();
    const done = work(controller)
      .catch((error: unknown) => this.log.error({ err: error, reviewIds }, 'A review was interrupted'))
      .finally(() => this.#running.delete(controller));
    this.#running.set(controller, { done, reviewIds });
  }

  /** The reviews that this process is driving. */
  reviewIds(): string[] {
    return [...this.#running.values()].flatMap(({ reviewIds }) => reviewIds);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    for (const controller of this.#running.keys()) controller.abort();
    await Promise.all([...this.#running.values()].map(({ done }) => done));
  }
}
