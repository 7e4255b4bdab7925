import { actionOf, finishOf } from './actions.js';
import { isShallow, unpacked } from './json.js';
import { Pairing, type ResultOf } from './pairing.js';
import type { Action, Call, Result, TurnEvent } from './turn.js';
import { idOf, string, timeOf } from './values.js';

/** A call as its record has it. */
export interface RawCall {
  id?: unknown;
  tool: unknown;
  input: unknown;
  time?: unknown;
  /** The folder that the harness's shell was in. */
  cwd?: string;
  subagent?: boolean;
  /** Where the format knows better than the table of tools. */
  action?: Action;
}

/** News of a job, and the moment in the turn at which it came. */
export interface Report {
  job: string;
  news: Result;
  output: 'more' | 'all';
  settledAt: number;
  time: number | undefined;
}

/** Collects one turn's events, pairs calls with results, and joins late reports to the jobs that they are about. */
export class TurnBuilder {
  events: TurnEvent[] = [];
  readonly jobs = new Map<string, Call>();
  /** Reports on jobs that this turn did not start. */
  readonly strayReports: Report[] = [];
  readonly warnings = new Set<string>();
  readonly lateAgents = new Set<string>();
  /** The sub-agents whose own records are in the input, by their id or their call's. Undefined stands for any. */
  readonly inlineAgents = new Set<unknown>();
  private readonly pairing = new Pairing();
  /** How many calls with a name, and how many results, have been read. */
  readonly read = { calls: 0, results: 0 };
  private lastSaid = '';
  private recordTime: number | undefined;
  private lastWork: (() => void) | undefined;

  /** For a reader that has something left to do once it has seen all the records. */
  atEnd(work: () => void): void {
    this.lastWork = work;
  }

  nextRecord(time?: unknown): void {
    this.recordTime = timeOf(time);
    this.pairing.nextBatch();
  }

  say(text: string): void {
    if (!/\S/.test(text)) return;
    this.events.push({ kind: 'message', text, ...(this.recordTime !== undefined && { time: this.recordTime }) });
    this.lastSaid = text;
  }

  /** Some formats repeat the closing message in a record of their own, which may be the only copy. */
  sayUnlessSaid(text: string): void {
    if (!this.lastSaid.includes(text.trim())) this.say(text);
  }

  /** A finish call with no words of its own takes those just before it. */
  sayFinished(text: string): void {
    const last = this.events.at(-1);
    if (last?.kind === 'message' && !/\S/.test(text)) last.finish = true;
    else this.events.push({ kind: 'message', text, finish: true });
  }

  call(raw: RawCall): Call {
    const tool = string(raw.tool) ?? 'unknown';
    if (typeof raw.tool === 'string') this.read.calls++;
    const parsed = unpacked(raw.input);
    const action = raw.action ?? actionOf(tool, parsed);
    if (action.type === 'shell' && raw.cwd !== undefined) action.cwd ??= raw.cwd;
    const call: Call = { kind: 'call', tool, input: isShallow(parsed) ? parsed : {}, action };
    const id = idOf(raw.id);
    if (id !== undefined) call.id = id;
    const time = timeOf(raw.time);
    if (time !== undefined) call.time = time;
    if (raw.subagent) call.subagent = true;

    const finish = finishOf(tool, parsed);
    if (!finish || raw.subagent) this.events.push(call);
    else if (finish.complete) this.sayFinished(finish.text);
    else this.say(finish.text);
    this.pairing.open(id, call);
    return call;
  }

  /** `result` runs once its call is known, which may be later. */
  answer(id: unknown, result: ResultOf): void {
    this.read.results++;
    const time = this.recordTime;
    this.pairing.answer(idOf(id), time === undefined ? result : (call) => Object.assign(result(call), { time }));
  }

  /** For formats that keep a call and its result in one record. */
  answered(raw: RawCall, result: (call: Call) => Result | undefined): Call {
    const call = this.call(raw);
    this.pairing.nextBatch();
    const outcome = result(call);
    if (outcome) call.result = outcome;
    return call;
  }

  /** Notes the name by which later records speak of a call that is still running. */
  startJob(job: unknown, call: Call): void {
    const id = idOf(job);
    if (id !== undefined) this.jobs.set(id, call);
  }

  job(job: unknown): Call | undefined {
    const id = idOf(job);
    return id === undefined ? undefined : this.jobs.get(id);
  }

  /** Joins a poll or a notification to the call that started the job. The first outcome stands. */
  report(job: unknown, news: Result, output: 'more' | 'all' = 'more'): void {
    const id = idOf(job);
    if (id === undefined || news.status === 'refused') return;
    const report = { job: id, news, output, settledAt: this.events.length, time: this.recordTime };
    const call = this.jobs.get(id);
    if (call?.result) joinReport(call.result, report);
    else if (!call) this.strayReports.push(report);
  }

  finish(): TurnEvent[] {
    this.pairing.settleUnnamed();
    this.lastWork?.();
    for (const event of this.events) {
      if (event.kind !== 'call' || event.action.type !== 'delegate') continue;
      if (
        [event.id, event.action.agentId].some((id) => id && this.inlineAgents.has(id)) ||
        this.inlineAgents.has(undefined)
      )
        event.action.transcript = 'read';
    }
    return this.events;
  }
}

export function joinReport(result: Result, { news, output, settledAt, time }: Report): void {
  if (news.output && (output === 'all' || !result.output)) result.output = news.output;
  else if (news.output) result.output += `\n${news.output}`;
  if (news.truncated) result.truncated = true;
  if (result.status !== 'running' || news.status === 'running') return;
  result.status = news.status;
  result.settledAt = settledAt;
  if (time !== undefined) result.time = time;
  if (news.exitCode !== undefined) result.exitCode = news.exitCode;
}
