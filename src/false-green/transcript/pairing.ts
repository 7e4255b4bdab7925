import { joined } from './results.js';
import type { Call, Result } from './turn.js';

export type ResultOf = (call: Call) => Result;

/** Tools that scrub secrets from a transcript give every id that looks like one the same value. */
function isName(id: string | undefined): id is string {
  return id !== undefined && id !== '' && id !== 'REDACTED';
}

/** Gives each result to its own call: by id where there is one, and else by position. */
export class Pairing {
  private batch: Call[] = [];
  /** The batches made since the last results without ids. */
  private batches: Call[][] = [];
  private unnamed: ResultOf[] = [];
  /** Runs reuse ids, so only the newest batch that used an id is open under it. */
  private readonly named = new Map<string, { batch: Call[]; calls: Call[]; answered: number }>();
  /** A result can be written a few lines ahead of its call. */
  private readonly early = new Map<string, ResultOf>();

  nextBatch(): void {
    if (this.batch.length > 0) this.batch = [];
  }

  open(id: string | undefined, call: Call): void {
    this.settleUnnamed();
    if (this.batches.at(-1) !== this.batch) this.batches.push(this.batch);
    this.batch.push(call);
    if (!isName(id)) return;
    const open = this.named.get(id);
    if (open?.batch === this.batch) open.calls.push(call);
    else this.named.set(id, { batch: this.batch, calls: [call], answered: 0 });
    const early = this.early.get(id);
    if (early) call.result = early(call);
    this.early.delete(id);
  }

  answer(id: string | undefined, result: ResultOf): void {
    // Where only the results carry ids, position is all that there is to go by.
    if (!isName(id) || (this.named.size === 0 && this.batches.length > 0)) {
      this.unnamed.push(result);
      return;
    }
    const open = this.named.get(id);
    const call = open?.calls[Math.min(open.answered++, open.calls.length - 1)];
    if (call) call.result = result(call);
    else this.early.set(id, result);
  }

  /** The results go to the newest batches that they can cover. Too few for even one batch are shared by it. */
  settleUnnamed(): void {
    const results = this.unnamed;
    if (results.length === 0) return;
    const covered: Call[][] = [];
    let count = 0;
    for (const batch of this.batches.reverse()) {
      const waiting = batch.filter((call) => !call.result);
      if (count > 0 && count + waiting.length > results.length) break;
      covered.push(waiting);
      count += waiting.length;
    }
    this.unnamed = [];
    this.batches = [];
    this.nextBatch();
    distribute(covered.reverse().flat(), results);
  }
}

function distribute(calls: Call[], results: ResultOf[]): void {
  const last = calls.at(-1);
  if (!last) return;
  if (results.length < calls.length) {
    const all = joined(results.map((result) => result(last)));
    for (const call of calls) call.result = { ...all, shared: true };
    return;
  }
  for (const [index, call] of calls.entries()) {
    const own = results.slice(index, call === last ? undefined : index + 1);
    call.result = joined(own.map((result) => result(call)));
  }
}
