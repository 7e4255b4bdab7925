import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { Problem } from '../../contract/errors.js';
import type { Verdict } from '../../contract/verdicts.js';
import { withDeadline } from '../../lib/deadline.js';
import { childEnvironment } from '../../lib/environment.js';
import { packagePath } from '../../lib/package.js';
import type { ReadLimits } from '../transcript/index.js';
import type { JudgeOptions } from '../verdict/options.js';
import { runTask, type Task, type TaskResult, type Transcript } from './task.js';

// Up to here, judging takes about as long as the trip to a worker would.
const INLINE_BYTES = 64 * 1024;
const WORKER_HEAP_MB = 1024;

/** Judges transcripts without holding up other callers: all but small ones go to a worker, with a deadline. */
export class Judge {
  #pool: Piscina<Task, TaskResult> | undefined;

  constructor(
    private readonly limits: ReadLimits & { verdictTimeoutMs: number },
    /** The service's own policy and rules, for what a request leaves out. */
    private readonly defaults: JudgeOptions = {},
  ) {}

  async judge(
    transcript: Transcript,
    { policy = this.defaults.policy, rules = this.defaults.rules, claim }: JudgeOptions,
  ): Promise<Verdict> {
    const { turnBytes, recordBytes } = this.limits;
    const task = { transcript, options: { policy, rules, claim }, limits: { turnBytes, recordBytes } };
    const isSmall = 'bytes' in transcript && transcript.bytes.length <= INLINE_BYTES;
    const outcome = isSmall ? runTask(task) : await this.#inWorker(task);
    if ('verdict' in outcome) return outcome.verdict;
    throw new Problem(outcome.code, outcome.message, { line: outcome.line });
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
  }

  #inWorker(task: Task): Promise<TaskResult> {
    const { verdictTimeoutMs } = this.limits;
    const pool = (this.#pool ??= newPool());
    return withDeadline(verdictTimeoutMs, undefined, (signal) =>
      pool.run(task, { signal }).catch((error: NodeJS.ErrnoException) => {
        if (signal.aborted) {
          throw new Problem(
            'verdict_timed_out',
            `Judging took more than ${verdictTimeoutMs} ms. Try again, or raise limits.verdictTimeoutMs.`,
          );
        }
        if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
        throw new Problem(
          'turn_too_large',
          `The turn needs more than ${WORKER_HEAP_MB} MiB to read. Judge the file with proofgate check.`,
        );
      }),
    );
  }
}

function newPool(): Piscina<Task, TaskResult> {
  return new Piscina({
    filename: packagePath('dist', 'judge.worker.js'),
    minThreads: 0,
    maxThreads: Math.min(4, Math.max(2, availableParallelism() - 1)),
    idleTimeout: 60_000,
    env: childEnvironment(),
    resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB },
  });
}
