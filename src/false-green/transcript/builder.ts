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
  subagent?: boolean;
  /** Where the format knows better than the table of tools. */
  action?: Action;
}

/** Collects one turn's events, pairs calls with results, and joins late reports to the jobs that they are about. */
export class TurnBuilder {
  readonly events: TurnEvent[] = [];
  private readonly pairing = new Pairing();
  private readonly jobs = new Map<string, Call>();
  private lastSaid = '';
  private lastWork: (() => void) | undefined;

  /** For a reader that has something left to do once it has seen all the records. */
  atEnd(work: () => void): void {
    this.lastWork = work;
  }

  nextRecord(): void {
    this.pairing.nextBatch();
  }

  say(text: string): void {
    if (!/\S/.test(text)) return;
    this.events.push({ kind: 'message', text });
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
    const parsed = unpacked(raw.input);
    const action = raw.action ?? actionOf(tool, parsed);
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
    this.pairing.answer(idOf(id), result);
  }

  /** For formats that keep a call and its result in one record. */
  answered(raw: Omit<RawCall, 'id'>, result: (call: Call) => Result | undefined): void {
    const call = this.call(raw);
    this.pairing.nextBatch();
    const outcome = result(call);
    if (outcome) call.result = outcome;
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
    const result = this.job(job)?.result;
    if (!result || news.status === 'refused') return;
    if (news.output && (output === 'all' || !result.output)) result.output = news.output;
    else if (news.output) result.output += `\n${news.output}`;
    if (news.truncated) result.truncated = true;
    if (result.status !== 'running' || news.status === 'running') return;
    result.status = news.status;
    result.settledAt = this.events.length;
    if (news.exitCode !== undefined) result.exitCode = news.exitCode;
  }

  finish(): TurnEvent[] {
    this.pairing.settleUnnamed();
    this.lastWork?.();
    return this.events;
  }
}
