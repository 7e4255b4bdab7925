import { jsonResult, refused, resultOf, running } from '../results.js';
import type { Result } from '../turn.js';
import { textOf } from '../values.js';

export interface CodexOutput {
  result: Result;
  /** The session or cell in which the command goes on. */
  job?: string;
}

const NEVER_RAN =
  /^(?:\w+ failed(?: for |: )|failed to parse function arguments|apply_patch verification failed|(?:exec command|patch) rejected|unsupported (?:custom tool )?call)/;
const FAILED =
  /^(?:aborted(?: by user|$)|failed in sandbox|execution error|command timed out)|^Wall time.*\naborted by user/;
const HEADER_START = /^(?:Command: |Chunk ID: |Wall time:? |Exit code: |Process (?:exited|running) |Script \w)/;

/** The status is read from the header alone, since a command's output may quote the same words. */
export function readOutput(output: unknown): CodexOutput {
  const text = textOf(output);
  const packed = jsonResult(typeof output === 'string' || Array.isArray(output) ? text : output);
  if (packed) return { result: packed };
  if (NEVER_RAN.test(text)) return { result: refused(text) };
  if (FAILED.test(text)) return { result: resultOf(text, undefined, 'error') };
  if (!HEADER_START.test(text)) return { result: resultOf(text, undefined) };

  // The command comes first in some versions, and can hold any line.
  const start = text.startsWith('Command: ') ? Math.max(0, text.search(/^(?:Chunk ID: \w+\n)?Wall time: /m)) : 0;
  const rest = text.slice(start);
  const divider = /^Output:\r?\n?/m.exec(rest);
  const header = rest.slice(0, divider?.index);
  const body = divider ? rest.slice(divider.index + divider[0].length) : '';
  const job = /^(?:Process|Script) running with (session|cell) ID (\S+)/m.exec(header);
  if (job) return { result: running(body), job: `${job[1]} ${job[2]}` };
  const exitCode = /^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(header)?.[1];
  const threw = /^Script (?:failed|terminated)/.test(header);
  const result = resultOf(body, exitCode === undefined ? undefined : Number(exitCode), threw ? 'error' : 'unknown');
  return { result: header.includes('Total output lines:') ? { ...result, truncated: true } : result };
}
