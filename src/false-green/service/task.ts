import type { Verdict } from '../../contract/verdicts.js';
import type { Stages } from '../../lib/stages.js';
import { maskDeep } from '../../shell/mask.js';
import {
  type ByteSource,
  bufferSource,
  fileSource,
  type ReadLimits,
  readLastTurn,
  TranscriptError,
  type TranscriptErrorCode,
  withSubagentFiles,
  withSubagents,
} from '../transcript/index.js';
import { promptsBefore } from '../transcript/prompts.js';
import { judging } from '../verdict/index.js';
import type { TurnOptions } from '../verdict/options.js';
import { filesOfForm } from './form.js';
import { type Payload, splitPayload } from './payload.js';

/**
 * A transcript in memory, or in an open file. Descriptors belong to the process, so a worker can read one.
 * With its `path`, its sub-agents' files are read too. A multipart form brings them along, after the transcript.
 */
export type Transcript = { bytes: Uint8Array } | { fd: number; path?: string };

export interface JudgeTask {
  transcript: Transcript;
  options: TurnOptions;
  limits: ReadLimits;
}

interface PromptsTask {
  promptsOf: Transcript;
  turns: number;
  limits: ReadLimits;
}

/** An error's class does not survive the way back from a worker, so unreadable input is a value. */
export type Judged = { verdict: Verdict } | { code: TranscriptErrorCode; message: string; line?: number };

/** All that a worker is asked to do. */
export type Task = JudgeTask | { mask: Verdict } | { split: Transcript } | PromptsTask;

export function* runTask(task: Task): Stages<Judged | Verdict | Payload | string[]> {
  if ('promptsOf' in task) return [...promptsBefore(readLastTurn(sourceOf(task.promptsOf), task.limits), task.turns)];
  if ('mask' in task) return maskDeep(task.mask);
  return 'split' in task ? splitPayload(sourceOf(task.split)) : yield* judge(task);
}

export function sourceOf(transcript: Transcript): ByteSource {
  return 'fd' in transcript ? fileSource(transcript.fd) : bufferSource(transcript.bytes);
}

function* judge({ transcript, options, limits }: JudgeTask): Stages<Judged> {
  try {
    const source = sourceOf(transcript);
    const [own, ...beside] = filesOfForm(source) ?? [];
    const turn = withSubagentFiles(readLastTurn(own ? bufferSource(own.bytes) : source, limits), beside, limits);
    const path = 'fd' in transcript ? transcript.path : undefined;
    yield;
    return { verdict: yield* judging(path === undefined ? turn : withSubagents(turn, path, limits), options) };
  } catch (error) {
    if (!(error instanceof TranscriptError)) throw error;
    return { code: error.code, message: error.message, line: error.line };
  }
}
