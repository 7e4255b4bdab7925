import { actionOf } from '../actions.js';
import type { TurnBuilder } from '../builder.js';
import { unpacked } from '../json.js';
import { inOrderOfTime } from '../order.js';
import { jsonResult, resultOf, running } from '../results.js';
import type { Call, Result } from '../turn.js';
import { type Fields, fields, firstString, idOf, string } from '../values.js';
import type { Item } from './codex-items.js';
import { type CodexOutput, readOutput } from './codex-output.js';
import { scriptCalls } from './codex-script.js';

/** The tools of which each run has an event, in rollouts that have such events. */
const HAS_EVENT = /^(?:exec_command|shell_command|apply_patch|mcp__.*)$/;

/**
 * A rollout tells of a call up to twice: as the model saw it, and in an event of Codex's own. The event is exact,
 * so it wins whichever comes first.
 */
export class CodexCalls {
  /** Every command that ran has an event, so a script's text only stands in for those that have not ended. */
  hasEvents = false;
  /** Calls read from a script's text that an event replaced, or that never ran. */
  private readonly dropped = new Set<Call>();
  /** Stands for the calls of a script that its text does not show, by the script's call id or its cell. */
  private readonly unread = new Map<unknown, Call>();
  /** The sessions whose command has ended. */
  private readonly ended = new Set<string>();
  private readonly byId = new Map<unknown, Call>();
  private readonly exact = new Set<Call>();
  /** The calls inside each script, by the script's call id and by the cell in which it goes on. */
  private readonly scripts = new Map<unknown, Call[]>();
  /** Scripts' calls that no event has told of yet, by what they do, oldest first. */
  private readonly awaited = new Map<string, Set<Call>>();

  constructor(private readonly turn: TurnBuilder) {}

  call(item: Fields, time: unknown): void {
    const id = item.call_id ?? item.id;
    const script = item.name === 'exec' && typeof item.input === 'string' ? scriptCalls(item.input) : undefined;
    const inner = script?.calls;
    // Until the script has ended, an approval must not take the calls that can be read for all that there are.
    if (script?.hasOthers) this.unread.set(id, this.turn.call({ tool: 'exec_command', input: undefined, time }));
    if (inner?.length) {
      this.scripts.set(
        id,
        inner.map(({ tool, input, likelyInput }) =>
          this.expect(this.turn.call({ tool, input, time, action: actionOf(tool, likelyInput) })),
        ),
      );
      return;
    }
    const namespace = string(item.namespace)?.replace(/__$/, '');
    const name = string(item.name) ?? (item.type === 'local_shell_call' ? 'local_shell' : undefined);
    const tool = namespace?.startsWith('mcp__') ? `${namespace}__${name}` : name;
    const input = item.arguments ?? item.input ?? item.action;
    this.byId.set(id, this.turn.call({ id, tool, input, time, action: inner && { type: 'other' } }));
  }

  output({ call_id: id, output }: Fields): void {
    const read = readOutput(output);
    const script = this.scripts.get(id);
    this.moveUnread(id, read.job);
    if (script) {
      this.scriptOutput(script, read);
      return;
    }
    this.turn.answer(id, (call) => {
      const cellId = `cell ${idOf(fields(call.input).cell_id)}`;
      const cell = this.scripts.get(cellId);
      this.moveUnread(cellId, read.job);
      if (cell) this.scriptOutput(cell, read);
      if (call.action.type === 'delegate') call.action.agentId ??= namedAgent(call, read.result.output);
      return this.exact.has(call) && call.result ? call.result : this.follow(call, read);
    });
  }

  /** `unmatched` says what to do with an event for a call that the turn does not hold. */
  event(id: unknown, { call: raw, result, session }: Item, time: unknown, unmatched: 'add' | 'skip'): void {
    let call = this.byId.get(id);
    if (session !== undefined) this.ended.add(session);
    if (!call && unmatched === 'skip' && !string(id)?.startsWith('exec-')) return;
    if (!call) {
      const added = this.turn.call({ ...raw, id, time });
      const waiting = this.awaited.get(signature(added));
      call = waiting?.values().next().value;
      if (call) waiting?.delete(call);
      if (this.hasEvents) {
        if (call) this.dropped.add(call);
        added.result = { ...result, settledAt: this.turn.events.length };
        return;
      }
      if (call) this.turn.events.pop();
      else call = added;
    } else if (call.action.type === 'other' && string(raw.tool)?.startsWith('mcp__')) call.tool = String(raw.tool);
    // A patch sent through the shell is told of twice, and the patch's own event knows the files.
    if (raw.action && call.action.type !== 'edit') call.action = raw.action;
    const earlier = call.result;
    const settledAt = earlier?.status === 'running' ? this.turn.events.length : earlier?.settledAt;
    call.result = { ...result, output: result.output || (earlier?.output ?? ''), ...(settledAt && { settledAt }) };
    if (result.output || call.action.type !== 'shell' || result.status !== 'ok') this.exact.add(call);
  }

  /** Ties a hand-over to the sub-agent's own rollout. It runs until the sub-agent has answered. */
  agentActivity({ id, kind, agent_thread_id: thread, agent_path: name }: Fields): void {
    const agentId = string(thread);
    const call = this.byId.get(id);
    if (agentId === undefined) return;
    if (kind !== 'started' && kind !== 'interacted') {
      if (!this.turn.job(name)) this.turn.lateAgents.add(agentId);
      this.turn.report(name, resultOf('', undefined, kind === 'completed' ? 'ok' : 'unknown'));
    } else if (call && call.tool !== 'send_message') {
      // A second task for an agent that is still at work takes the first one's place.
      this.turn.report(name, resultOf('', undefined));
      call.action = { type: 'delegate', prompt: string(fields(call.input).message) ?? '', agentId };
      call.result = running();
      this.exact.add(call);
      this.turn.startJob(name, call);
    }
  }

  /** An event is written when its command ends, and the command belongs where it began. */
  finish(): void {
    if (this.hasEvents || this.dropped.size > 0) this.turn.events = inOrderOfTime(this.turn.events, this.dropped);
  }

  /** Follows a script into the cell in which it goes on. With no cell, the script has ended. */
  private moveUnread(from: unknown, cell: string | undefined): void {
    const call = this.unread.get(from);
    this.unread.delete(from);
    if (call && cell) this.unread.set(cell, call);
    else if (call) this.dropped.add(call);
  }

  private expect(call: Call): Call {
    const key = signature(call);
    this.awaited.set(key, (this.awaited.get(key) ?? new Set<Call>()).add(call));
    return call;
  }

  /** Notes a command that is still running, or joins a poll to the command that it polls. */
  private follow(call: Call, { result, job }: CodexOutput): Result {
    if (call.tool !== 'write_stdin') this.turn.startJob(job, call);
    else {
      const session = `session ${idOf(fields(call.input).session_id)}`;
      const started = this.turn.job(session);
      if (!started || !this.exact.has(started)) this.turn.report(session, result);
    }
    return { ...result };
  }

  /** "Script completed" says only that the JavaScript ended. A status is known where the script printed one. */
  private scriptOutput(calls: Call[], { result, job }: CodexOutput): void {
    if (job) this.scripts.set(job, calls);
    const printed = calls.length === 1 && result.status === 'unknown' ? printedOutput(result.output) : { result };
    const goesOn = job !== undefined || this.namesOpenSession(result.output);
    for (const call of calls) {
      if (this.exact.has(call)) continue;
      if (this.hasEvents && HAS_EVENT.test(call.tool)) {
        if (goesOn && (job || call.action.type === 'shell')) this.stillRunning(call, printed);
        else this.dropped.add(call);
        continue;
      }
      const earlier = call.result?.status === 'running' ? call.result : undefined;
      call.result = this.follow(call, printed);
      if (calls.length > 1) call.result.shared = true;
      if (earlier?.output) call.result.output = `${earlier.output}\n${call.result.output}`;
      if (earlier && !job) call.result.settledAt = this.turn.events.length;
    }
  }

  private stillRunning(call: Call, { result, job }: CodexOutput): void {
    call.result = running(result.status === 'running' ? result.output : '');
    this.turn.startJob(job, call);
  }

  private namesOpenSession(output: string): boolean {
    return [...output.matchAll(/"session_id": ?(\d+)/g)].some(([, session = '']) => !this.ended.has(session));
  }
}

/** Before there were events for it, a sub-agent's id was in the call's own input or output. */
function namedAgent({ input }: Call, output: string): string | undefined {
  return string(fields(unpacked(output)).agent_id) ?? firstString(fields(input), ['id', 'target']);
}

function printedOutput(text: string): CodexOutput {
  const body = text.trimStart();
  const session = jsonResult(body) ? undefined : /^\{[^\n]{0,200}?"session_id": ?(\d+)/.exec(body)?.[1];
  return session ? { result: { output: body, status: 'running' }, job: `session ${session}` } : readOutput(body);
}

function signature({ action, tool }: Call): string {
  if (action.type === 'shell') return `shell ${action.command}`;
  return action.type === 'edit' ? 'edit' : tool;
}
