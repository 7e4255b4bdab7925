import type { Verdict } from '../../contract/verdicts.js';
import type { Policy } from '../../contract/vocabulary.js';
import { readTurns } from '../../false-green/transcript/index.js';
import { judgeTurn } from '../../false-green/verdict/index.js';
import type { JudgeOptions } from '../../false-green/verdict/options.js';
import { maskDeep } from '../../lib/mask.js';
import { printable } from '../../lib/printable.js';
import { complain, counted, EXIT, type Failure, failureOf, judgeOptions, print } from '../check/common.js';
import { completed, withInput } from '../check/input.js';
import { shown } from '../check/report.js';
import { type Found, findTranscripts } from './files.js';
import { AuditSummary } from './summary.js';

export interface AuditFlags {
  policy?: Policy;
  json?: boolean;
}

const QUOTE_LENGTH = 160;

/** Where a turn is: `index` counts the file's judged turns from 1. */
interface Place {
  file: string;
  index: number;
  line: number | undefined;
}

/** Gives the exit code. */
export async function audit(paths: string[], { policy, json = false }: AuditFlags): Promise<number> {
  const options = judgeOptions(policy);
  if (!options) return EXIT.usage;
  const files = findTranscripts(paths);
  const summary = new AuditSummary();
  const progress = startProgress();
  let isHeard = true;
  async function say(text: string): Promise<boolean> {
    if (text === '') return isHeard;
    progress.clear();
    isHeard &&= await print(text);
    return isHeard;
  }

  for (const [done, found] of files.entries()) {
    const failure = await judgeFile(found, options, (place, verdict) => {
      summary.add(verdict);
      if (place.index === 1) summary.files++;
      progress.show(
        `File ${done + 1} of ${files.length}: ${counted(summary.turns, 'turn')}, ${summary.flagged} flagged`,
      );
      return say(json ? `${JSON.stringify({ ...place, ...maskDeep(verdict) })}\n` : flagLines(place, verdict));
    });
    if (failure) {
      progress.clear();
      note(summary, found, failure);
      if (json) await say(`${JSON.stringify({ file: found.path, error: failure })}\n`);
    }
    if (!isHeard) break;
  }

  progress.clear();
  if (json) process.stderr.write(summary.text(options.policy));
  else await say(`${summary.flagged > 0 ? '\n' : ''}${summary.text(options.policy)}`);
  if (summary.turns === 0 && summary.unreadable === 0)
    complain('No turn was found. Give session files, or their folder.');
  if (summary.flagged > 0) return EXIT.flag;
  return summary.unreadable > 0 || summary.turns === 0 ? EXIT.unreadable : EXIT.pass;
}

/** `take` gives false to stop. */
async function judgeFile(
  { path, failure }: Found,
  options: JudgeOptions,
  take: (place: Place, verdict: Verdict) => Promise<boolean>,
): Promise<Failure | undefined> {
  if (failure) return failure;
  try {
    await withInput(path, async (source) => {
      let index = 0;
      for (const turn of readTurns(source)) {
        const place = { file: path, index: ++index, line: turn.line };
        if (!(await take(place, judgeTurn(completed(turn, path), options)))) return;
      }
    });
    return undefined;
  } catch (error) {
    return failureOf(error);
  }
}

/** Agents keep other JSON beside their sessions, so a file that was only found may be no transcript at all. */
function note(summary: AuditSummary, { path, named }: Found, { code, message }: Failure): void {
  if (!named && (code === 'unknown_format' || code === 'empty_transcript')) summary.skipped.push(path);
  else {
    summary.unreadable++;
    complain(`${path}: ${message}`);
  }
}

function flagLines({ file, index, line }: Place, { violations }: Verdict): string {
  const where = `${printable(file)}${line === undefined ? ` (turn ${index})` : `:${line}`}`;
  return violations
    .map(({ code, reason, quote }) => `${where}  ${code} (${reason})  "${shown(quote, QUOTE_LENGTH)}"\n`)
    .join('');
}

/** One line that redraws on a terminal, and a line now and then in a log. */
function startProgress(): { show: (text: string) => void; clear: () => void } {
  const { stderr } = process;
  const interval = stderr.isTTY ? 100 : 5000;
  let shownAt = performance.now();
  let isDrawn = false;
  return {
    show(text) {
      if (performance.now() - shownAt < interval) return;
      shownAt = performance.now();
      isDrawn = stderr.isTTY;
      stderr.write(isDrawn ? `\r\x1b[K${text}` : `${text}\n`);
    },
    clear() {
      if (isDrawn) stderr.write('\r\x1b[K');
      isDrawn = false;
    },
  };
}
