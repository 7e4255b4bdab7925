// The files that a host keeps beside a session's transcript. Their names come from the transcript, so each is looked
// for in the session's own folders and nowhere else.
import { closeSync, constants, fstatSync, lstatSync, openSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve, win32 } from 'node:path';
import { parseJson } from './json.js';
import { type ByteSource, bufferSource, fileSource } from './source.js';
import type { Delegation, Result } from './turn.js';
import { items, strings } from './values.js';

const ID = /^[\w-]{1,128}$/;
const DAY_MS = 86_400_000;
/** How much of each end of a saved output is read. */
const OUTPUT_END = 32_000;

type Agents = Pick<Delegation, 'agentId' | 'workflowId'>;

/** Where the files beside a transcript are: on disk, or sent along with it. */
export interface SessionFiles {
  /** The transcript's own name. */
  own?: string;
  /** The transcripts of the sub-agents that a call handed work to, or undefined where they cannot be found. */
  subagents: (format: string, agents: Agents) => string[] | undefined;
  savedOutput: (name: string) => string | undefined;
  /** Gives undefined where the file is missing or `read` throws. */
  read: <T>(file: string, read: (source: ByteSource) => T) => T | undefined;
}

export interface NamedFile {
  /** With or without its folders. */
  name: string;
  bytes: Uint8Array;
}

export function filesBeside(transcriptPath: string): SessionFiles {
  const outputs = join(sessionFolder(transcriptPath), 'tool-results');
  return {
    own: resolve(transcriptPath),
    subagents: (format, agents) => subagentFiles(transcriptPath, format, agents),
    savedOutput: (name) => (namesIn(outputs)?.includes(name) ? join(outputs, name) : undefined),
    read: readFile,
  };
}

export function filesInMemory(files: readonly NamedFile[]): SessionFiles {
  const sources = new Map(files.map(({ name, bytes }) => [`/${name.replaceAll('\\', '/')}`, bufferSource(bytes)]));
  const ending = (end: string): string | undefined => [...sources.keys()].find((name) => name.endsWith(end));
  const agentFile = (id: string): string => ending(`/agent-${id}.jsonl`) ?? ending(`-${id}.jsonl`) ?? `/${id}.json`;
  function subagents(_: string, { agentId = '', workflowId }: Agents): string[] | undefined {
    if (workflowId === undefined) return [agentFile(agentId)];
    const journal = sources.get(ending(`/${workflowId}/journal.jsonl`) ?? '/journal.jsonl');
    const inside = [...sources.keys()].filter(
      (name) => name.includes(`/${workflowId}/agent-`) && name.endsWith('.jsonl'),
    );
    return journal || inside.length > 0
      ? [...inside, ...(journal ? startedAgents(journal) : []).map(agentFile)]
      : undefined;
  }
  return {
    subagents,
    savedOutput: (name) => ending(`/${name}`),
    read(file, read) {
      const source = sources.get(file);
      try {
        return source && read(source);
      } catch {
        return undefined;
      }
    },
  };
}

/** Gives undefined where the file is missing, is a link or no regular file, or `read` throws. */
function readFile<T>(path: string, read: (source: ByteSource) => T): T | undefined {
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

function subagentFiles(transcriptPath: string, format: string, { agentId, workflowId }: Agents): string[] | undefined {
  const id = workflowId ?? agentId ?? '';
  if (!ID.test(id)) return undefined;
  if (format === 'codex') return rolloutOf(transcriptPath, id);
  if (format === 'opencode') return [join(dirname(resolve(transcriptPath)), `${id}.json`)];
  const folder = format === 'qwen-code' ? qwenFolder(transcriptPath) : join(sessionFolder(transcriptPath), 'subagents');
  return workflowId ? workflowFiles(join(folder, 'workflows', id)) : [join(folder, `agent-${id}.jsonl`)];
}

function qwenFolder(transcriptPath: string): string {
  const own = dirname(resolve(transcriptPath));
  return basename(own) === 'chats' ? join(own, '../subagents', basename(transcriptPath, '.jsonl')) : own;
}

function workflowFiles(folder: string): string[] | undefined {
  const present = namesIn(folder)?.filter((name) => /^agent-[\w-]+\.jsonl$/.test(name));
  const started = readFile(join(folder, 'journal.jsonl'), startedAgents) ?? [];
  return present && [...present, ...started.map((id) => `agent-${id}.jsonl`)].map((name) => join(folder, name));
}

/** A workflow's journal names every agent that it started, which shows when one's file is missing. */
function startedAgents(journal: ByteSource): string[] {
  const records = journal.read(0, journal.size).toString().split('\n').map(parseJson);
  return items(records)
    .flatMap(({ type, agentId }) => (type === 'started' ? strings([agentId]) : []))
    .filter((id) => ID.test(id));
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
export function withSavedOutput(result: Result, files: SessionFiles): Result {
  // By its name alone, so that a session that was copied with its folder reads the same.
  const file = result.savedIn && files.savedOutput(win32.basename(result.savedIn));
  const output = file ? files.read(file, bothEnds) : undefined;
  return output === undefined ? result : { ...result, output, truncated: undefined, savedIn: undefined };
}

function bothEnds(source: ByteSource): string {
  const text = (position: number, length: number): string => source.read(position, length).toString();
  if (source.size <= 2 * OUTPUT_END) return text(0, source.size);
  return `${text(0, OUTPUT_END)}\n${text(source.size - OUTPUT_END, OUTPUT_END)}`;
}
