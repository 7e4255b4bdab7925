import type { Verdict } from '../../contract/verdicts.js';
import { maskDeep } from '../../shell/mask.js';
import {
  bufferSource,
  fileSource,
  type ReadLimits,
  readLastTurn,
  TranscriptError,
  type TranscriptErrorCode,
  withSubagentFiles,
  withSubagents,
} from '../transcript/index.js';
import { judgeTurn } from '../verdict/index.js';
import type { TurnOptions } from '../verdict/options.js';
import { filesOfForm } from './form.js';

/**
 * A transcript in memory, or in an open file. Descriptors belong to the process, so a worker can read one.
 * With its `path`, its sub-agents' files are read too. A multipart form brings them along, after the transcript.
 */
export type Transcript = { bytes: Uint8Array } | { fd: number; path?: string };

export interface Task {
  transcript: Transcript;
  options: TurnOptions;
  limits: ReadLimits;
}

/** An error's class does not survive the way back from a worker, so unreadable input is a value. */
export type TaskResult = { verdict: Verdict } | { code: TranscriptErrorCode; message: string; line?: number };

/** A verdict whose secrets are to be masked. */
export interface MaskTask {
  verdict: Verdict;
}

export function runTask(task: Task | MaskTask): TaskResult {
  return 'verdict' in task ? { verdict: maskDeep(task.verdict) } : judge(task);
}

function judge({ transcript, options, limits }: Task): TaskResult {
  try {
    const source = 'fd' in transcript ? fileSource(transcript.fd) : bufferSource(transcript.bytes);
    const [own, ...beside] = filesOfForm(source) ?? [];
    const turn = withSubagentFiles(readLastTurn(own ? bufferSource(own.bytes) : source, limits), beside, limits);
    const path = 'fd' in transcript ? transcript.path : undefined;
    return { verdict: judgeTurn(path === undefined ? turn : withSubagents(turn, path, limits), options) };
  } catch (error) {
    if (!(error instanceof TranscriptError)) throw error;
    return { code: error.code, message: error.message, line: error.line };
  }
}
