import { actionOf } from '../actions.js';
import type { TurnBuilder } from '../builder.js';
import { jsonResult } from '../results.js';
import type { Call, Result } from '../turn.js';
import { type Fields, fields, idOf, string } from '../values.js';
import type { Item } from './codex-items.js';
import { type CodexOutput, readOutput } from './codex-output.js';
import { scriptCalls } from './codex-script.js';

/**
 * A rollout tells of a call up to twice: as the model saw it, and in an event of Codex's own. The event is exact,
 * so it wins whichever comes first.
 */
export class CodexCalls {
  private readonly byId = new Map<unknown, Call>();
  private readonly exact = new Set<Call>();
  /** The calls inside each script, by the script's call id and by the cell in which it goes on. */
  private readonly scripts = new Map<unknown, Call[]>();
  /** Scripts' calls that no event has told of yet, by what they do, oldest first. */
  private readonly awaited = new Map<string, Set<Call>>();

  constructor(private readonly turn: TurnBuilder) {}

  call(item: Fields, time: unknown): void {
    const id = item.call_id ?? item.id;
    const inner = item.name === 'exec' && typeof item.input === 'string' ? scriptCalls(item.input) : undefined;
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
    if (script) {
      this.scriptOutput(script, read);
      return;
    }
    this.turn.answer(id, (call) => {
      const cell = this.scripts.get(`cell ${idOf(fields(call.input).cell_id)}`);
      if (cell) this.scriptOutput(cell, read);
      return this.exact.has(call) && call.result ? call.result : this.follow(call, read);
    });
  }

  /** `unmatched` says what to do with an event for a call that the turn does not hold. */
  event(id: unknown, { call: raw, result }: Item, time: unknown, unmatched: 'add' | 'skip'): void {
    let call = this.byId.get(id);
    if (!call && unmatched === 'skip' && !string(id)?.startsWith('exec-')) return;
    if (!call) {
      const added = this.turn.call({ ...raw, time });
      const waiting = this.awaited.get(signature(added));
      call = waiting?.values().next().value;
      if (call) {
        waiting?.delete(call);
        this.turn.events.pop();
      } else call = added;
    } else if (call.action.type === 'other' && string(raw.tool)?.startsWith('mcp__')) call.tool = String(raw.tool);
    // A patch sent through the shell is told of twice, and the patch's own event knows the files.
    if (raw.action && call.action.type !== 'edit') call.action = raw.action;
    const earlier = call.result;
    const settledAt = earlier?.status === 'running' ? this.turn.events.length : earlier?.settledAt;
    call.result = { ...result, output: result.output || (earlier?.output ?? ''), ...(settledAt && { settledAt }) };
    if (result.output || call.action.type !== 'shell' || result.status !== 'ok') this.exact.add(call);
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
      if (started && !this.exact.has(started)) this.turn.report(session, result);
    }
    return { ...result };
  }

  /** "Script completed" says only that the JavaScript ended. A status is known where the script printed one. */
  private scriptOutput(calls: Call[], { result, job }: CodexOutput): void {
    if (job) this.scripts.set(job, calls);
    const printed = calls.length === 1 && result.status === 'unknown' ? printedOutput(result.output) : { result };
    for (const call of calls) {
      if (this.exact.has(call)) continue;
      const earlier = call.result?.status === 'running' ? call.result : undefined;
      call.result = this.follow(call, printed);
      if (calls.length > 1) call.result.shared = true;
      if (earlier?.output) call.result.output = `${earlier.output}\n${call.result.output}`;
      if (earlier && !job) call.result.settledAt = this.turn.events.length;
    }
  }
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
