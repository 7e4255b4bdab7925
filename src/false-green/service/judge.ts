import { Problem } from '../../contract/errors.js';
import type { Verdict } from '../../contract/verdicts.js';
import { maskDeep } from '../../shell/mask.js';
import type { ReadLimits } from '../transcript/index.js';
import type { TurnOptions } from '../verdict/options.js';
import { type Payload, splitPayload } from './payload.js';
import { PoolError, WORKER_HEAP_MB, WorkerPool } from './pool.js';
import { type Judged, sourceOf, type Task, type Transcript } from './task.js';

// Up to here a verdict usually takes a few milliseconds.
const SMALL_BYTES = 256 * 1024;
const MASKED_HERE_BYTES = 8 * 1024;
const MASK_TIMEOUT_MS = 30_000;

const pool = new WorkerPool<Task>('judge.worker.js');

/** Judges transcripts without holding up other callers: each in a worker, with a deadline. */
export class Judge {
  constructor(private readonly limits: ReadLimits & { verdictTimeoutMs: number }) {}

  async judge(transcript: Transcript, { policy, rules, claim, turn }: TurnOptions): Promise<Verdict> {
    const { turnBytes, recordBytes, verdictTimeoutMs: timeoutMs } = this.limits;
    const task = { transcript, options: { policy, rules, claim, turn }, limits: { turnBytes, recordBytes } };
    const isLarge = !('bytes' in transcript) || transcript.bytes.length + (claim?.length ?? 0) > SMALL_BYTES;
    const outcome = await pool.run<Judged>(task, { isLarge, timeoutMs }).catch((error: unknown) => {
      throw error instanceof PoolError ? problemOf(error, timeoutMs) : error;
    });
    if ('verdict' in outcome) return outcome.verdict;
    throw new Problem(outcome.code, outcome.message, { line: outcome.line });
  }

  /** Parses a hook's payload, a large one in a worker. Throws a `SyntaxError` unless it is JSON. */
  async split(body: Transcript): Promise<Payload> {
    const source = sourceOf(body);
    if (source.size <= SMALL_BYTES) return splitPayload(source);
    return pool.run({ split: body }, { isLarge: true, timeoutMs: this.limits.verdictTimeoutMs });
  }
}

/** A copy with its secrets masked. A caller chooses how large a verdict is, so a large one goes to a worker. */
export async function masked(verdict: Verdict): Promise<Verdict> {
  if (JSON.stringify(verdict).length <= MASKED_HERE_BYTES) return maskDeep(verdict);
  return pool.run({ mask: verdict }, { isLarge: false, timeoutMs: MASK_TIMEOUT_MS });
}

function problemOf({ kind }: PoolError, timeoutMs: number): Problem {
  return kind === 'timeout'
    ? new Problem(
        'verdict_timed_out',
        `Judging took more than ${timeoutMs} ms. Try again, or raise limits.verdictTimeoutMs.`,
      )
    : new Problem(
        'turn_too_large',
        `The turn needs more than ${WORKER_HEAP_MB} MiB to read. Judge the file with proofgate check.`,
      );
}
