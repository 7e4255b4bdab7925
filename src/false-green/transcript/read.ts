import { TurnBuilder } from './builder.js';
import { type Detected, detect } from './detect.js';
import { type Entries, entriesOf, openEntries } from './entries.js';
import { emptyTranscript, unknownToolCalls } from './errors.js';
import { recordTime } from './format.js';
import { noteJobs, withLateJobs } from './late-jobs.js';
import { DEFAULT_READ_LIMITS, type ReadLimits } from './limits.js';
import type { ByteSource } from './source.js';
import { newStretch, type Stretch, stretchesBackwards, stretchesForwards } from './split.js';
import { toolMarks } from './tool-marks.js';
import type { Turn } from './turn.js';
import { string } from './values.js';

// How much history `readTurns` keeps for `previous`.
const HISTORY_TURNS = 64;
const HISTORY_BYTES = 16 * 1024 * 1024;

/** The source has to stay readable for as long as `previous` may be called. */
export function readLastTurn(source: ByteSource, limits: ReadLimits = DEFAULT_READ_LIMITS): Turn {
  return lastTurn(openEntries(source, limits), limits);
}

/** Takes a list of parsed records, or one parsed value that holds them. */
export function readParsedTurn(value: unknown): Turn {
  if (value === undefined || value === null) throw emptyTranscript();
  return lastTurn(entriesOf([{ value, bytes: 0, line: undefined }]), DEFAULT_READ_LIMITS);
}

/**
 * Every turn in which the agent did something, oldest first. A turn that cannot be read does not hide those after
 * it: the first such error is thrown at the end.
 */
export function* readTurns(source: ByteSource, limits: ReadLimits = DEFAULT_READ_LIMITS): Iterable<Turn> {
  const entries = openEntries(source, limits);
  const detected = detect(entries);
  const history = new Map<number, { turn: Turn; bytes: number }>();
  let held = 0;
  let count = 0;
  let fault: Stretch['fault'];
  for (const stretch of stretchesForwards(entries, detected.format, limits.turnBytes)) {
    const turn = build(stretch, detected, lookUp(history, count - 1));
    if (stretch.fault) {
      fault ??= stretch.fault;
      count++;
      continue;
    }
    if (turn.events.length === 0) continue;
    yield withLateJobs(turn);
    for (const [index, { bytes }] of history) {
      if (history.size < HISTORY_TURNS && held <= HISTORY_BYTES) break;
      history.delete(index);
      held -= bytes;
    }
    history.set(count++, { turn, bytes: stretch.bytes });
    held += stretch.bytes;
  }
  if (fault) throw fault();
}

function lookUp(history: Map<number, { turn: Turn }>, index: number): Turn['previous'] {
  return () => history.get(index)?.turn;
}

function lastTurn(entries: Entries, limits: ReadLimits): Turn {
  const detected = detect(entries);
  const stretches = stretchesBackwards(entries, detected.format, limits.turnBytes);

  function next(isLast: boolean): Turn | undefined {
    for (let stretch = stretches.next().value; stretch; stretch = stretches.next().value) {
      let before: { turn: Turn | undefined } | undefined;
      if (isLast) stretch.until = undefined;
      const turn = build(stretch, detected, () => (before ??= { turn: next(false) }).turn);
      if (stretch.fault && isLast) throw stretch.fault();
      if (stretch.fault) return undefined;
      const unansweredPrompt = isLast && stretch.opening && !stretch.opening.ifAnswered;
      if (turn.events.length > 0 || unansweredPrompt) return isLast ? withLateJobs(turn) : turn;
    }
    return undefined;
  }
  return next(true) ?? build(newStretch(), detected, () => undefined);
}

/** Sets the stretch's `fault` where it holds tool calls that the reader passed over. */
function build(stretch: Stretch, { format, cwd }: Detected, previous: Turn['previous']): Turn {
  const { opening, line, until } = stretch;
  const records = stretch.fault ? [] : stretch.records;
  const builder = new TurnBuilder();
  const read = format.reader(builder);
  const count = builder.read;
  let isMisread = false;
  let ownCwd: string | undefined;
  for (const record of records) {
    ownCwd ??= string(format.cwd?.(record));
    builder.nextRecord(record.timestamp);
    const before = count.calls + count.results;
    read(record);
    if (format.history && count.calls + count.results - before < toolMarks(format.history(record))) isMisread = true;
  }
  // The original gate's transcripts may give a result with no call.
  if (format.history && format.name !== 'neutral' && count.results > 0 && count.calls === 0) isMisread = true;
  if (isMisread) stretch.fault = () => unknownToolCalls(line);
  const events = builder.finish();
  const calls = events.filter((event) => event.kind === 'call');
  const recordsResults = !format.resultsOptional || calls.length === 0 || calls.some(({ result }) => result);
  const turn: Turn = {
    format: format.name,
    prompt: opening?.prompt,
    cwd: ownCwd === undefined || isSubfolder(ownCwd, cwd) ? cwd : ownCwd,
    line,
    from: recordTime(format, records[0]),
    until,
    lateAgents: [...builder.lateAgents],
    events,
    recordsResults,
    warnings: [...builder.warnings],
    previous,
  };
  noteJobs(turn, builder);
  return turn;
}

/** A shell that keeps its `cd` starts a later turn further down in the same project. A worktree is another project. */
function isSubfolder(folder: string, project: string | undefined): boolean {
  return project !== undefined && folder.startsWith(`${project}/`) && !/worktree/i.test(folder.slice(project.length));
}
