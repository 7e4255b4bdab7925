import { isRecord } from '../../lib/record.js';
import { recordsIn } from './detect.js';
import type { Entries, Entry } from './entries.js';
import { brokenRecord, type TranscriptError, turnTooLarge } from './errors.js';
import { type Format, type Opening, recordTime } from './format.js';
import { isBlockReason } from './sent-back.js';
import type { Fields } from './values.js';

/** The records of one turn, oldest first. */
export interface Stretch {
  records: Fields[];
  bytes: number;
  opening?: Opening;
  line?: number;
  /** When the next stretch was opened. */
  until?: number;
  fault?: () => TranscriptError;
}

export function newStretch(until?: number): Stretch {
  return { records: [], bytes: 0, opening: undefined, line: undefined, until, fault: undefined };
}

/** A parsed record takes memory however short it is, so millions of `{}` must not fit in a turn. */
const LEAST_RECORD_BYTES = 32;

type Item = Omit<Entry, 'value'> & { record?: Fields };

function* itemsOf(entries: Iterable<Entry>, format: Format, order: 'forwards' | 'backwards'): Generator<Item> {
  for (const entry of entries) {
    if (entry.fault) {
      yield entry;
      continue;
    }
    const records = recordsIn(entry.value, format);
    const wrapped = records[0] !== entry.value;
    const bytes = Math.floor(entry.bytes / records.length);
    for (let step = 0; step < records.length; step++) {
      const index = order === 'forwards' ? step : records.length - 1 - step;
      const record = records[index];
      const flaw = isRecord(record) ? format.flaw?.(record) : 'is not a JSON object';
      if (isRecord(record) && flaw === undefined) yield { record, bytes, line: wrapped ? undefined : entry.line };
      else {
        const said = wrapped ? `has an item, number ${index + 1}, that ${flaw}` : `${flaw}`;
        yield { fault: (line) => brokenRecord(said, line), bytes, line: entry.line };
      }
    }
  }
}

function add(stretch: Stretch, item: Item, turnBytes: number): void {
  if (stretch.fault) return;
  stretch.bytes += item.bytes && Math.max(item.bytes, LEAST_RECORD_BYTES);
  const fault = item.fault ?? (stretch.bytes > turnBytes ? turnTooLarge.bind(null, turnBytes) : undefined);
  if (fault) stretch.fault = () => fault(typeof item.line === 'function' ? item.line() : item.line);
  else if (item.record) stretch.records.push(item.record);
}

function openingOf(format: Format, record: Fields | undefined): Opening | undefined {
  const opening = record && format.opens(record);
  return isBlockReason(opening?.prompt ?? '') ? undefined : opening;
}

function knownLine({ line }: Item): number | undefined {
  return typeof line === 'number' ? line : undefined;
}

/** Newest first. It parses nothing before the stretch that was last asked for, and ends at the first fault. */
export function* stretchesBackwards(
  entries: Entries,
  format: Format,
  turnBytes: number,
): Generator<Stretch, undefined> {
  const isLive = format.live?.();
  let stretch = newStretch();
  function finish(): Stretch {
    const finished = stretch;
    finished.records.reverse();
    stretch = newStretch(finished.opening && recordTime(format, finished.records[0]));
    return finished;
  }
  for (const item of itemsOf(entries.backwards(), format, 'backwards')) {
    const { record } = item;
    if (record && isLive && !isLive(record)) continue;
    if (record && format.closes?.(record)) yield finish();
    add(stretch, item, turnBytes);
    if (stretch.fault) break;
    stretch.line = knownLine(item);
    stretch.opening = openingOf(format, record);
    if (stretch.opening) yield finish();
  }
  yield finish();
}

/** Oldest first, holding one stretch at a time. */
export function* stretchesForwards(entries: Entries, format: Format, turnBytes: number): Generator<Stretch> {
  const isRepeat = format.repeats?.();
  let stretch = newStretch();
  function finish(): Stretch {
    const finished = stretch;
    if (format.live) finished.records = finished.records.reverse().filter(format.live()).reverse();
    stretch = newStretch();
    return finished;
  }
  for (const item of itemsOf(entries.forwards(), format, 'forwards')) {
    if (item.record && isRepeat?.(item.record)) continue;
    const opening = openingOf(format, item.record);
    if (opening) yield Object.assign(finish(), { until: recordTime(format, item.record) });
    stretch.opening ??= opening;
    stretch.line ??= knownLine(item);
    add(stretch, item, turnBytes);
    if (item.record && format.closes?.(item.record)) yield finish();
  }
  yield finish();
}
