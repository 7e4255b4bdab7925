import { closeSync, constants, fstatSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileSource, readLastTurn, type Turn, withSubagents } from '../../false-green/transcript/index.js';
import type { StopEvent } from './host.js';

const LAG_MS = 1000;
const POLL_MS = 25;

/** A sub-agent is judged on its own transcript. */
export function transcriptPathOf({ subagent, transcript }: StopEvent): string {
  const path = subagent ? subagent.transcript : transcript;
  if (path === undefined) throw new Error(`The payload has no ${subagent ? 'agent_' : ''}transcript_path.`);
  return path;
}

/** A host also reports the stops of its own helpers, which have no type and leave no transcript. */
export function isHostsOwnHelper({ subagent }: StopEvent, hasTranscript: boolean): boolean {
  return subagent !== undefined && subagent.type === undefined && !hasTranscript;
}

/** Lends out a transcript's descriptor. A turn reads its history lazily, so it is valid only inside `use`. */
export async function withTranscript<T>(path: string, use: (fd: number) => Promise<T>, flags = 0): Promise<T> {
  // Opening a named pipe would otherwise wait for a writer.
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | flags);
  try {
    if (!fstatSync(fd).isFile()) throw new Error(`${path} is not a file.`);
    return await use(fd);
  } finally {
    closeSync(fd);
  }
}

/** Reads again each time that the file grows, for as long as `isBehind` holds and a moment has not passed. */
export async function caughtUp<T>(fd: number, read: () => T | Promise<T>, isBehind: (read: T) => boolean): Promise<T> {
  const deadline = Date.now() + LAG_MS;
  for (;;) {
    const { size } = fstatSync(fd);
    const result = await read();
    if (!isBehind(result) || Date.now() >= deadline) return result;
    while (fstatSync(fd).size === size) {
      if (Date.now() >= deadline) return result;
      await sleep(POLL_MS);
    }
  }
}

/** A call that was never answered before a later message is not lag: the file is written in order. */
export function awaitsResult({ events, recordsResults }: Turn): boolean {
  const tail = events.slice(events.findLastIndex(({ kind }) => kind === 'message') + 1);
  return recordsResults && tail.some((event) => event.kind === 'call' && !event.subagent && !event.result);
}

export async function finishedTurn(fd: number, path: string): Promise<Turn> {
  return withSubagents(await caughtUp(fd, () => readLastTurn(fileSource(fd)), awaitsResult), path);
}
