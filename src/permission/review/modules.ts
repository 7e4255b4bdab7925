import { Piscina } from 'piscina';
import { withDeadline } from '../../lib/deadline.js';
import { childEnvironment } from '../../lib/environment.js';
import { packagePath } from '../../lib/package.js';
import { excerpt } from '../../shell/mask.js';
import type { ModuleAnswer, ModuleTask } from './verifier.worker.js';

const LOAD_MS = 30_000;

/** Runs verifier modules in workers. Aborting a call ends its worker, so even a module that spins is stopped. */
export class VerifierModules {
  // A pool for each module, so that one which hangs cannot keep another waiting.
  readonly #pools = new Map<string, Piscina<ModuleTask, ModuleAnswer>>();

  run(task: ModuleTask, signal: AbortSignal): Promise<ModuleAnswer> {
    const pool = this.#pools.get(task.module) ?? newPool();
    this.#pools.set(task.module, pool);
    return pool.run(task, { signal });
  }

  /** Rejects if the module does not load, so that a typo stops the start. It also leaves a worker ready. */
  async check(module: string): Promise<void> {
    await withDeadline(LOAD_MS, undefined, (signal) =>
      this.run({ module, deadlineAt: Date.now() + LOAD_MS }, signal),
    ).catch((error: Error) => {
      throw new Error(`The verifier module ${module} does not load: ${excerpt(String(error.message), 300)}`);
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#pools.values()].map((pool) => pool.destroy()));
  }
}

function newPool(): Piscina<ModuleTask, ModuleAnswer> {
  const pool = new Piscina<ModuleTask, ModuleAnswer>({
    filename: packagePath('dist', 'verifier.worker.js'),
    minThreads: 0,
    maxThreads: 4,
    idleTimeout: 60_000,
    atomics: 'disabled',
    env: childEnvironment(),
  });
  // A module can throw from a timer after it has answered. That ends its worker and must not end the service.
  pool.on('error', () => {});
  return pool;
}
