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
// An agent waits for its gate, so a larger turn gives one without the user's messages.
const PROMPT_LIMITS = { turnBytes: 4 * 1024 * 1024, recordBytes: 4 * 1024 * 1024 };
const MASK_TIMEOUT_MS = 30_000;

const pool = new WorkerPool<Task>('judge.worker.js');

/** Judges transcripts without holding up other callers: each in a worker, with a deadline. */
export class Judge {
  /** One object for all tasks, so that it crosses to a worker once for a batch. */
  readonly #readLimits: ReadLimits;

  constructor(private readonly limits: ReadLimits & { verdictTimeoutMs: number }) {
    this.#readLimits = { turnBytes: limits.turnBytes, recordBytes: limits.recordBytes };
  }

  async judge(transcript: Transcript, { policy, rules, claim, turn }: TurnOptions): Promise<Verdict> {
    const timeoutMs = this.limits.verdictTimeoutMs;
    const task = { transcript, options: { policy, rules, claim, turn }, limits: this.#readLimits };
    const outcome = await pool
      .run<Judged>(task, { timeoutMs, ...sizeOf(transcript, claim) })
      .catch((error: unknown) => {
        throw error instanceof PoolError ? problemOf(error, timeoutMs) : error;
      });
    if ('verdict' in outcome) return outcome.verdict;
    throw new Problem(outcome.code, outcome.message, { line: outcome.line });
  }

  /** The user's messages in a transcript's last turns, newest first. */
  prompts(transcript: Transcript, turns: number): Promise<string[]> {
    const task = { promptsOf: transcript, turns, limits: PROMPT_LIMITS };
    // Little of a file is read, however large it is, so it need not wait for a worker of its own.
    const size = 'fd' in transcript ? { isLarge: false } : sizeOf(transcript);
    return pool.run(task, { timeoutMs: this.limits.verdictTimeoutMs, ...size });
  }

  /** Parses a hook's payload, a large one in a worker. Throws a `SyntaxError` unless it is JSON. */
  async split(body: Transcript): Promise<Payload> {
    const source = sourceOf(body);
    if (source.size <= SMALL_BYTES) return splitPayload(source);
    return pool.run({ split: body }, { isLarge: true, timeoutMs: this.limits.verdictTimeoutMs });
  }
}

function sizeOf(transcript: Transcript, claim = ''): { isLarge: boolean; bytes: Uint8Array | undefined } {
  const bytes = 'bytes' in transcript ? transcript.bytes : undefined;
  return { isLarge: !bytes || bytes.length + claim.length > SMALL_BYTES, bytes };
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
