// The files that a host keeps beside a session's transcript. Their names come from the transcript, so each is looked
// for in the session's own folders and nowhere else.
import { closeSync, constants, fstatSync, lstatSync, openSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve, win32 } from 'node:path';
import { type ByteSource, fileSource } from './source.js';
import type { Delegation, Result } from './turn.js';

const ID = /^[\w-]{1,128}$/;
const DAY_MS = 86_400_000;
/** How much of each end of a saved output is read. */
const OUTPUT_END = 32_000;

/** Gives undefined where the file is missing, is a link or no regular file, or `read` throws. */
export function readFile<T>(path: string, read: (source: ByteSource) => T): T | undefined {
  let fd: number | undefined;
  try {
    // Opening a named pipe would otherwise wait for a writer.
    fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    return fstatSync(fd).isFile() ? read(fileSource(fd)) : undefined;
  } catch {
    return undefined;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/** The names in a folder that is not a link. */
function namesIn(folder: string): string[] | undefined {
  try {
    return lstatSync(folder).isDirectory() ? readdirSync(folder) : undefined;
  } catch {
    return undefined;
  }
}

/** Claude Code's folder for a session, from the session's own transcript or a sub-agent's. */
function sessionFolder(transcriptPath: string): string {
  const path = resolve(transcriptPath);
  const inside = /^(.*)[\\/]subagents(?:[\\/]workflows[\\/][\w-]+)?$/s.exec(dirname(path));
  return inside?.[1] ?? join(dirname(path), basename(path, '.jsonl'));
}

/** The transcripts of the sub-agents that a call handed work to, or undefined where they cannot be found. */
export function subagentFiles(
  transcriptPath: string,
  format: string,
  { agentId, workflowId }: Pick<Delegation, 'agentId' | 'workflowId'>,
): string[] | undefined {
  const id = workflowId ?? agentId ?? '';
  if (!ID.test(id)) return undefined;
  if (format === 'codex') return rolloutOf(transcriptPath, id);
  const folder = join(sessionFolder(transcriptPath), 'subagents');
  return workflowId ? workflowFiles(join(folder, 'workflows', id)) : [join(folder, `agent-${id}.jsonl`)];
}

/** The journal names every agent that was started, so one whose file is gone is missed. */
function workflowFiles(folder: string): string[] | undefined {
  const present = namesIn(folder)?.filter((name) => /^agent-[\w-]+\.jsonl$/.test(name));
  const journal = readFile(join(folder, 'journal.jsonl'), (source) => source.read(0, source.size).toString()) ?? '';
  const started = [...journal.matchAll(/^\{"type":"started",[^\n]*?"agentId":"([\w-]+)"/gm)];
  const names = present && new Set([...present, ...started.map(([, id]) => `agent-${id}.jsonl`)]);
  return names && [...names].map((name) => join(folder, name));
}

/** Codex files a rollout under the local date on which it began, and a thread's id starts with that time. */
function rolloutOf(transcriptPath: string, threadId: string): string[] | undefined {
  const own = dirname(resolve(transcriptPath));
  const began = Number.parseInt(threadId.replace('-', '').slice(0, 12), 16);
  const isDated = /[\\/]\d{4}[\\/]\d\d[\\/]\d\d$/.test(own) && began > 0;
  const days = isDated ? [0, -1, 1].map((shift) => new Date(began + shift * DAY_MS).toISOString().slice(0, 10)) : [];
  for (const folder of [own, ...days.map((day) => join(own, '../../..', ...day.split('-')))]) {
    const name = namesIn(folder)?.find((file) => file.endsWith(`-${threadId}.jsonl`));
    if (name) return [join(folder, name)];
  }
  return undefined;
}

/** The result with both ends of its whole output, where Claude Code saved that in the session's folder. */
export function withSavedOutput(result: Result, transcriptPath: string): Result {
  if (result.savedIn === undefined) return result;
  const folder = join(sessionFolder(transcriptPath), 'tool-results');
  // By its name alone, so that a session that was copied with its folder reads the same.
  const name = win32.basename(result.savedIn);
  const output = namesIn(folder)?.includes(name) ? readFile(join(folder, name), bothEnds) : undefined;
  return output === undefined ? result : { ...result, output, truncated: undefined, savedIn: undefined };
}

function bothEnds(source: ByteSource): string {
  const text = (position: number, length: number): string => source.read(position, length).toString();
  if (source.size <= 2 * OUTPUT_END) return text(0, source.size);
  return `${text(0, OUTPUT_END)}\n${text(source.size - OUTPUT_END, OUTPUT_END)}`;
}
