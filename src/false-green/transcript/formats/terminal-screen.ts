import type { TurnBuilder } from '../builder.js';
import { resultOf, running } from '../results.js';
import type { Call } from '../turn.js';

const PROMPT = /^(?:\([\w.-]{1,64}\) )?[\w.-]{1,64}@[\w.-]{1,64}:[^\n#$]{0,256}[#$](?: |$)/m;
const HEADING = /^(?:New Terminal Output|Current Terminal Screen):[ \t]*\n?/m;
const FOREGROUND = 'foreground';

/** How many prompts may lie between one command's echo and the next one's. */
const LOOK_AHEAD = 64;

/**
 * Shares out one capture of a terminal among the commands that were typed into it, by finding where each is echoed.
 * A command with no prompt after it is still running, and the next capture begins with the rest of its output.
 */
export function readScreen(turn: TurnBuilder, calls: Call[], capture: string): void {
  const heading = HEADING.exec(capture);
  const screen = heading ? capture.slice(heading.index + heading[0].length) : capture;
  const [lead = '', ...entries] = screen.split(PROMPT);
  if (turn.job(FOREGROUND)?.result?.status === 'running')
    turn.report(FOREGROUND, entries.length > 0 ? resultOf(lead.trim(), undefined) : running(lead.trim()));

  const commands = calls.filter(({ action }) => action.type === 'shell');
  let next = 0;
  for (const call of commands) {
    const command = call.action.type === 'shell' ? call.action.command.trim() : '';
    const found = entries.slice(next, next + LOOK_AHEAD).findIndex((entry) => echoes(entry, command));
    if (found < 0) {
      call.result = { output: screen, status: 'unknown', ...(commands.length > 1 && { shared: true }) };
      continue;
    }
    next += found + 1;
    const output = (entries[next - 1] ?? '').replace(/^.*\n?/, '').trim();
    call.result = next < entries.length ? resultOf(output, undefined) : running(output);
    if (next === entries.length) turn.startJob(FOREGROUND, call);
  }
}

/** The terminal wraps long lines, so the echo's first line may be only the start of the command. */
function echoes(entry: string, command: string): boolean {
  const typed = /^.*/.exec(entry)?.[0].trim() ?? '';
  return typed !== '' && command.startsWith(typed);
}
