import type { Observed } from '../../../contract/observed.js';
import { withoutLineNumbers } from '../../transcript/results.js';
import type { Call, Delegation, Turn, TurnEvent } from '../../transcript/turn.js';
import type { TeamRules } from '../options.js';
import { observeTool } from '../probes/index.js';
import { type Books, filesAt, newBooks, noteChange, probeOf } from './books.js';
import { editTouch, somewhere } from './changes.js';
import { enterLine, reread } from './line.js';
import { withObserved } from './observed.js';
import { readable } from './output.js';
import { delegatedTouch, toolLine, toolTouches } from './tool-changes.js';
import type { Ledger, Observation } from './types.js';
import { withoutUndone } from './undone.js';

export type * from './types.js';

export interface Surroundings {
  /** The user's message, which may name the project's own programs. */
  prompt?: string | undefined;
  observed?: Observed | undefined;
  previous?: Turn['previous'];
}

/** Reads a turn's calls as the changes that they made and the probes that they were. */
export function buildLedger(
  events: readonly TurnEvent[],
  root: string | undefined,
  rules: TeamRules,
  { prompt = '', observed, previous }: Surroundings = {},
): Ledger {
  let before: { books: Books | undefined } | undefined;
  const earlier = (): Books | undefined => {
    const turn = before ? undefined : previous?.();
    return (before ??= { books: turn && enterAll(newBooks(root, rules, ''), turn.events) }).books;
  };
  const books = enterAll(newBooks(root ?? observed?.root, rules, prompt, earlier), events);
  if (!observed) return withoutUndone(books);
  for (const [index, { command, cwd, exitCode, output, time }] of observed.runs.entries()) {
    const action = { type: 'shell', command, cwd } as const;
    const result = { output, exitCode, status: exitCode === 0 ? 'ok' : 'error' } as const;
    const run = { ...books, changes: [], probes: [] } as Books;
    enterLine(run, { kind: 'call', tool: '', input: undefined, action, result, time }, events.length + index, action);
    books.probes.push(...run.probes.map((probe) => ({ ...probe, own: true })));
  }
  return withObserved(withoutUndone(books), events, observed, filesAt(books));
}

function enterAll(books: Books, events: readonly TurnEvent[]): Books {
  for (const [event, call] of events.entries()) if (call.kind === 'call') enterCall(books, call, event, events.length);
  return books;
}

function enterCall(books: Books, call: Call, event: number, end: number): void {
  const { action, result } = call;
  const moment = { event, at: event };
  const files = filesAt(books);
  if (action.type === 'edit') {
    const failed = result?.status === 'error' || result?.status === 'refused';
    for (const file of action.files) noteChange(books, editTouch(file, failed, files), moment);
    return;
  }
  if (result?.status === 'refused') return;
  const line = action.type === 'shell' ? action : toolLine(call);
  if (line) return enterLine(books, call, event, line);

  for (const file of call.changed ?? []) noteChange(books, editTouch(file, false, files), moment);
  if (call.changed?.length === 0) noteChange(books, somewhere(call.tool), moment);
  if (action.type === 'delegate') return enterDelegation(books, call, action, event, end);
  const output = readable(books, result?.output, event);
  if (action.type === 'read' && action.path) {
    const path = files.path(action.path);
    const text = (): string => withoutLineNumbers(output);
    reread(books, path, text, event);
    if (result?.status === 'ok') books.texts.set(path, text);
  }
  const seen = observeTool(call, output, books.scene);
  books.probes.push(...seen.map((one) => probeOf(one, call, moment, call.tool, output)));
  if (action.type === 'other' && seen.every(({ shows }) => shows.includes('unknown')))
    for (const touch of toolTouches(call, files)) noteChange(books, touch, moment);
}

function enterDelegation(books: Books, call: Call, action: Delegation, event: number, end: number): void {
  if (action.transcript === 'read') return;
  const { result } = call;
  const handed = delegatedTouch(call, action);
  // It may have written at any time until it reported.
  const until = result?.settledAt ?? (action.transcript && result?.status === 'running' ? end - 1 : 0);
  const moment = { event, at: Math.max(event, until - 0.01) };
  if (handed?.sure) noteChange(books, handed.touch, moment);
  else if (handed) books.others.push({ ...handed.touch, ...moment });
  const report: Observation = { shows: ['unknown'], outcome: 'inconclusive' };
  books.reports.push(
    probeOf(report, call, { event, at: event }, "A sub-agent's report", readable(books, result?.output, event)),
  );
}
