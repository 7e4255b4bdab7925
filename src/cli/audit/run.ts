import type { Verdict } from '../../contract/verdicts.js';
import type { Policy } from '../../contract/vocabulary.js';
import { readProjectSettings } from '../../false-green/settings/settings.js';
import { type ByteSource, readTurns } from '../../false-green/transcript/index.js';
import { judgeTurn } from '../../false-green/verdict/index.js';
import type { JudgeOptions } from '../../false-green/verdict/options.js';
import { printable } from '../../lib/printable.js';
import { progressLine } from '../../lib/progress.js';
import { maskDeep } from '../../shell/mask.js';
import {
  complain,
  counted,
  EXIT,
  exitCodeOf,
  type Failure,
  failureOf,
  judgeOptions,
  print,
  shown,
} from '../check/common.js';
import {
  type FormatFlags,
  formatOf,
  placeName,
  type Report,
  reportIn,
  type TurnPlace,
} from '../check/formats/report.js';
import { completed, withInput } from '../check/input.js';
import { type Found, findTranscripts } from './files.js';
import { AuditSummary } from './summary.js';

export interface AuditFlags extends FormatFlags {
  policy?: Policy;
}

const QUOTE_LENGTH = 160;

const LINE_REPORTS: Record<'text' | 'json', Report> = {
  text: {
    turn: (place, { violations }) =>
      violations
        .map(
          ({ code, reason, quote }) =>
            `${printable(placeName(place))}  ${code} (${reason})  "${shown(quote, QUOTE_LENGTH)}"\n`,
        )
        .join(''),
    failure: () => '',
    end: () => '',
  },
  json: {
    turn: (place, verdict) => `${JSON.stringify({ ...place, ...maskDeep(verdict) })}\n`,
    failure: (file, error) => `${JSON.stringify({ file, error })}\n`,
    end: () => '',
  },
};

/** Gives the exit code. */
export function audit(paths: string[], flags: AuditFlags): Promise<number> {
  return exitCodeOf(() => judgeAll(paths, flags));
}

async function judgeAll(paths: string[], flags: AuditFlags): Promise<number> {
  const options = judgeOptions(flags.policy, readProjectSettings(process.cwd()));
  const format = formatOf(flags);
  const report = format === 'text' || format === 'json' ? LINE_REPORTS[format] : await reportIn(format);
  const progress = progressLine();
  const files = findTranscripts(paths, (count) => progress.show(`Looking for transcripts: ${count} found`));
  const summary = new AuditSummary();
  let isHeard = true;
  async function say(text: string): Promise<boolean> {
    if (text === '') return isHeard;
    progress.clear();
    isHeard &&= await print(text);
    return isHeard;
  }

  const allBytes = files.reduce((sum, { bytes }) => sum + bytes, 0);
  let doneBytes = 0;
  for (const [done, found] of files.entries()) {
    const failure = await judgeFile(found, options, {
      onRead(share) {
        const percent = Math.floor(100 * (allBytes > 0 ? (doneBytes + share * found.bytes) / allBytes : share));
        const tally = `${counted(summary.turns, 'turn')}, ${summary.flagged} flagged`;
        progress.show(`${percent}%, file ${done + 1} of ${files.length}: ${tally}`);
      },
      take(place, verdict) {
        summary.add(verdict);
        if (place.index === 1) summary.files++;
        return say(report.turn(place, verdict));
      },
    });
    doneBytes += found.bytes;
    if (failure) {
      progress.clear();
      const isFault = note(summary, found, failure);
      if (isFault || format === 'json') await say(report.failure(found.path, failure));
    }
    if (!isHeard) break;
  }

  progress.clear();
  await say(report.end());
  if (format === 'text') await say(`${summary.flagged > 0 ? '\n' : ''}${summary.text(options.policy)}`);
  else if (format !== 'github') process.stderr.write(summary.text(options.policy));
  if (summary.turns === 0 && summary.unreadable === 0)
    complain('No turn was found. Give session files, or their folder.');
  if (summary.flagged > 0) return EXIT.flag;
  return summary.unreadable > 0 || summary.turns === 0 ? EXIT.unreadable : EXIT.pass;
}

interface Listeners {
  /** Takes how far into the file the reader is, from 0 to 1. */
  onRead: (share: number) => void;
  /** Gives false to stop. */
  take: (place: TurnPlace, verdict: Verdict) => Promise<boolean>;
}

async function judgeFile(
  { path, failure }: Found,
  options: JudgeOptions,
  { onRead, take }: Listeners,
): Promise<Failure | undefined> {
  if (failure) return failure;
  try {
    await withInput(path, async (source) => {
      const watched: ByteSource = {
        size: source.size,
        read(position, length) {
          onRead(position / Math.max(source.size, 1));
          return source.read(position, length);
        },
      };
      let index = 0;
      for (const turn of readTurns(watched)) {
        const place = { file: path, index: ++index, line: turn.line };
        if (!(await take(place, judgeTurn(completed(turn, path), options)))) return;
      }
    });
    return undefined;
  } catch (error) {
    return failureOf(error);
  }
}

/**
 * Gives whether it is a fault. Agents keep other JSON beside their sessions, so a file that was only found may be no
 * transcript at all.
 */
function note(summary: AuditSummary, { path, named }: Found, { code, message }: Failure): boolean {
  if (!named && (code === 'unknown_format' || code === 'empty_transcript')) {
    summary.skipped.push(path);
    return false;
  }
  summary.unreadable++;
  complain(`${path}: ${message}`);
  return true;
}
