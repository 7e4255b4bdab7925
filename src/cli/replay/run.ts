import { existsSync, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { readTurns } from '../../false-green/transcript/index.js';
import { connectionsFor } from '../../hosts/core/connections.js';
import { dataFolderOf, realPath, repositoryOf } from '../../hosts/core/places.js';
import { progressLine } from '../../lib/progress.js';
import type { Preferences } from '../../permission/adapters/reviewer/index.js';
import { maskDeep } from '../../shell/mask.js';
import { findTranscripts } from '../audit/files.js';
import { complain, counted, EXIT, failureOf, print } from '../check/common.js';
import { completed, withInput } from '../check/input.js';
import { movedTo, type PastCall, pastCallOf } from './calls.js';
import { type Replayer, replayerFor } from './judge.js';
import { callLine, type ReplayedCall, summarise, summaryText } from './summary.js';

export interface ReplayFlags {
  trust?: string[];
  ordinary?: string[];
  protect?: string[];
  root?: string;
  data?: string;
  calls?: boolean;
  json?: boolean;
}

/** Gives the exit code. */
export async function replay(paths: string[], flags: ReplayFlags): Promise<number> {
  if (flags.root !== undefined && !statSync(flags.root, { throwIfNoEntry: false })?.isDirectory()) {
    complain(`--root ${flags.root} is not a folder.`);
    return EXIT.usage;
  }
  const data = dataFolderOf(flags.data);
  const progress = progressLine();
  const files = findTranscripts(paths, (count) => progress.show(`Found ${counted(count, 'file')}`));
  const replayers = new Map<string, Replayer>();
  const calls: ReplayedCall[] = [];
  let unreadable = 0;

  for (const [done, { path: file, named, failure }] of files.entries()) {
    const session = failure ?? (await readSession(file, flags.root).catch(failureOf));
    if ('code' in session) {
      // Agents keep other JSON beside their sessions.
      if (!named && ['unknown_format', 'empty_transcript'].includes(session.code)) continue;
      progress.clear();
      complain(`${file}: ${session.message}`);
      unreadable++;
      continue;
    }
    const { root, past } = session;
    if (past.length === 0) continue;
    const replayer = replayers.get(root) ?? replayerFor(root, [data], preferencesFor(root, data, flags));
    replayers.set(root, replayer);
    for (const { kind, request } of past) {
      progress.show(`File ${done + 1} of ${files.length}: ${counted(calls.length, 'call')}`);
      calls.push(maskDeep({ file, kind, summary: request.summary, ...(await replayer(request)) }));
    }
  }

  progress.clear();
  if (calls.length === 0) {
    if (unreadable === 0) complain('No command, edit or read was found. Give session files, or their folder.');
    return EXIT.unreadable;
  }
  const summary = summarise(calls, [...replayers.keys()]);
  if (flags.json) await print(`${JSON.stringify({ ...summary, calls: flags.calls ? calls : undefined })}\n`);
  else await print((flags.calls ? `${calls.map(callLine).join('')}\n` : '') + summaryText(summary));
  return unreadable > 0 ? EXIT.unreadable : EXIT.pass;
}

/** A session is judged in the repository that it began in. Where that is gone, this one takes its place. */
function readSession(file: string, chosen: string | undefined): Promise<{ root: string; past: PastCall[] }> {
  const here = realPath(chosen ?? repositoryOf(realPath('.')) ?? '.');
  return withInput(file, (source) => {
    let began: string | undefined;
    const past: PastCall[] = [];
    for (const turn of readTurns(source)) {
      const cwd = turn.cwd && isAbsolute(turn.cwd) ? turn.cwd : undefined;
      began ??= cwd;
      const calls = completed(turn, file).events.filter((event) => event.kind === 'call');
      past.push(...calls.flatMap((call) => pastCallOf(call, cwd ?? began ?? here) ?? []));
    }
    const own = began !== undefined && existsSync(began) ? repositoryOf(realPath(began)) : undefined;
    if (own !== undefined && (chosen === undefined || own === here)) return { root: own, past };
    return { root: here, past: past.map((call) => movedTo(call, own ?? began ?? here, here)) };
  });
}

function preferencesFor(
  root: string,
  data: string,
  { trust = [], ordinary = [], protect = [] }: ReplayFlags,
): Preferences {
  const installed: Preferences = connectionsFor(data, root)[0]?.approvals ?? {};
  return {
    trusted: [...(installed.trusted ?? []), ...trust],
    ordinaryPaths: [...(installed.ordinaryPaths ?? []), ...ordinary],
    protectedPaths: [...(installed.protectedPaths ?? []), ...protect],
  };
}
