// Tool results and background jobs as Claude Code words them, in its session files and its stream alike.
import type { TurnBuilder } from '../builder.js';
import { lines, refused, resultOf, running, withoutLineNumbers } from '../results.js';
import type { Call, Result } from '../turn.js';
import { type Fields, fields, firstString, string, tagged, textOf, withoutTag } from '../values.js';
import { resultBlocks } from './blocks.js';
import { delegationOf, isAgentId, recordedChanges } from './claude-details.js';

const NEVER_RAN =
  /^(?:<tool_use_error>|The user doesn't want to|User rejected|\[Request interrupted|Permission (?:to use|for this)|Claude requested permissions|This (?:Bash )?command (?:requires|contains)|(?:Error: )?PreToolUse:|Hook PreToolUse|Tool (?:use|permission) )/;
const BACKGROUNDED =
  /^Command (?:running in|was manually backgrounded|did not complete|exceeded).{0,200}?\bID: ([\w-]+)/;
const POLL_TOOLS = new Set(['BashOutput', 'TaskOutput', 'AgentOutputTool']);
const STOP_TOOLS = new Set(['KillShell', 'KillBash', 'TaskStop']);
const JOB_KEYS = ['task_id', 'bash_id', 'shell_id', 'agentId'];
const JOB_STATUSES = new Map<unknown, Result['status']>([
  ['completed', 'ok'],
  ['failed', 'error'],
  ['killed', 'error'],
  ['stopped', 'error'],
]);

/** `details` is the record's own account of the result, beside the text that the model was shown. */
export function readResults(turn: TurnBuilder, content: unknown, details: unknown): void {
  const blocks = resultBlocks(content);
  for (const block of blocks)
    turn.answer(block.tool_use_id, (call) => readResult(turn, call, block, fields(blocks.length === 1 && details)));
}

function readResult(turn: TurnBuilder, call: Call, block: Fields, details: Fields): Result {
  const text = withoutTag(textOf(block.content), 'system-reminder');
  readRerun(turn, call, text);
  if (details.bashEditDiff) call.changed = recordedChanges(turn, fields(details.bashEditDiff));
  if (block.is_error === true) return failure(text);
  call.action = delegationOf(call, text, details) ?? call.action;
  const job = jobStartedBy(call, text, details);
  if (job !== undefined) {
    turn.startJob(job, call);
    turn.startJob(block.tool_use_id, call);
    return running();
  }
  joinToJob(turn, call, text);
  if (call.action.type !== 'shell') return { output: text, status: 'ok' };
  if (details.interrupted === true) return { output: text, status: 'error' };
  // Exit 1 from grep, diff and their kin is not marked as an error, only explained.
  const exitCode = details.returnCodeInterpretation ? 1 : undefined;
  if (text.startsWith('<persisted-output>')) {
    // A sub-agent's records have no details, and name the file in the text alone.
    const savedIn = string(details.persistedOutputPath) ?? /^Output too large.*? saved to: (.+)/m.exec(text)?.[1];
    return { ...resultOf(lines(details.stdout, details.stderr) || text, exitCode, 'ok'), truncated: true, savedIn };
  }
  return resultOf(/^\(\w+ completed with no output\)$/.test(text) ? '' : text, exitCode, 'ok');
}

/** A command's result may end with a short name, by which a later call runs it again. */
function readRerun(turn: TurnBuilder, call: Call, text: string): void {
  const { rerun } = fields(call.input);
  if (typeof rerun === 'string') call.action = turn.job(`rerun ${rerun}`)?.action ?? call.action;
  const name = text.endsWith(']') ? /\[rerun: (\w+)\]$/.exec(text.slice(-40))?.[1] : undefined;
  if (name && call.action.type === 'shell') turn.startJob(`rerun ${name}`, call);
}

function failure(text: string): Result {
  const header = /^(?:Error: )?Exit code (-?\d+)\r?\n?/.exec(text);
  if (header) return { ...resultOf(text.slice(header[0].length), Number(header[1])), status: 'error' };
  return NEVER_RAN.test(text) ? refused(text) : resultOf(text, undefined, 'error');
}

function jobStartedBy({ tool, action, input }: Call, text: string, details: Fields): string | undefined {
  if (action.type === 'delegate') {
    const launched = details.status === 'async_launched' || /^(?:Async agent|Workflow) launched/.test(text);
    return launched ? (action.agentId ?? string(details.taskId) ?? '') : undefined;
  }
  if (action.type !== 'shell') return undefined;
  const asked = tool === 'Monitor' || fields(input).run_in_background === true;
  const named = string(details.backgroundTaskId) ?? BACKGROUNDED.exec(text)?.[1];
  return named ?? (asked ? (string(details.taskId) ?? '') : undefined);
}

/** A job's output comes back through a poll, or through a look at the file that it is written to. */
function joinToJob(turn: TurnBuilder, { tool, input, action }: Call, text: string): void {
  const job = firstString(fields(input), JOB_KEYS);
  if (STOP_TOOLS.has(tool)) turn.report(job, { output: '', status: 'error' });
  else if (POLL_TOOLS.has(tool)) turn.report(job, polled(text), tool === 'BashOutput' ? 'more' : 'all');
  else if (action.type === 'read') {
    const written = outputFileJob(action.path ?? '');
    if (written) turn.report(written, running(withoutLineNumbers(text)), 'all');
  } else if (action.type === 'shell' && !/\b(?:echo|printf)\b/.test(action.command))
    turn.report(outputFileJob(action.command), running(text));
}

function outputFileJob(text: string): string | undefined {
  return /[\\/]tasks[\\/]([\w-]+)\.output\b/.exec(text)?.[1];
}

function polled(text: string): Result {
  const body = text.search(/<(?:output|stdout|stderr)>/);
  const head = body < 0 ? text : text.slice(0, body);
  const output = tagged(text, 'output') ?? lines(tagged(text, 'stdout'), tagged(text, 'stderr'));
  return jobOutcome(tagged(head, 'status'), tagged(head, 'exit_code'), output.trim());
}

function jobOutcome(status: unknown, exitCode: string | undefined, output: string): Result {
  const ended = JOB_STATUSES.get(status);
  return ended ? resultOf(output, exitCode === undefined ? undefined : Number(exitCode), ended) : running(output);
}

export function reportJob(turn: TurnBuilder, ids: unknown[], status: unknown, summary: string, output = ''): void {
  const exitCode = /exit code:? (-?\d+)\)?\s*$/.exec(summary)?.[1];
  const named = ids.filter((id) => id !== 'REDACTED');
  turn.report(named.find((id) => turn.job(id)) ?? named[0], jobOutcome(status, exitCode, output), 'all');
}

export function readNotifications(turn: TurnBuilder, text: string): void {
  if (!text.trimStart().startsWith('<task-notification>')) return;
  for (const notice of text.split('<task-notification>').slice(1)) {
    const [head = ''] = notice.split('<result>', 1);
    const ids = [tagged(head, 'task-id'), tagged(head, 'tool-use-id')];
    if (isAgentId(ids[0]) && !turn.job(ids[0])) turn.lateAgents.add(ids[0]);
    reportJob(turn, ids, tagged(head, 'status'), tagged(head, 'summary') ?? '', tagged(notice, 'result'));
  }
}
