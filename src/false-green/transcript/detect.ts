import { isRecord } from '../../lib/record.js';
import type { Entries, Entry } from './entries.js';
import { emptyTranscript, unknownFormat } from './errors.js';
import type { Format } from './format.js';
import { FORMATS } from './formats/index.js';
import { type Fields, string } from './values.js';

export interface Detected {
  format: Format;
  /** The working folder that the transcript's header names. */
  cwd: string | undefined;
}

/** Keys under which harnesses save a plain list of records. */
const WRAPPERS = ['events', 'messages', 'traj', 'history'];

// How much of each end of a transcript is searched for a record that gives the format away.
const SAMPLE_ENTRIES = 200;
const SAMPLE_BYTES = 4 * 1024 * 1024;

/** The records that a top-level value holds: itself, unless it is a list or a wrapper around one. */
export function recordsIn(value: unknown, format?: Format): unknown[] {
  if (Array.isArray(value)) {
    const inside = (item: unknown): unknown[] | undefined => (isRecord(item) ? format?.unwrap?.(item) : undefined);
    return format?.unwrap && value.some(inside) ? value.flatMap((item) => inside(item) ?? [item]) : value;
  }
  if (!isRecord(value)) return [value];
  const unwrapped = format?.unwrap?.(value);
  if (unwrapped) return unwrapped;
  if ('type' in value || 'role' in value) return [value];
  return WRAPPERS.map((key) => value[key]).find((inner) => Array.isArray(inner)) ?? [value];
}

export function detect(entries: Entries): Detected {
  const { value: first } = entries.first ?? {};
  const isOneRecord = isRecord(first) && recordsIn(first)[0] === first;
  const known =
    isOneRecord && (FORMATS.find(({ unwrap }) => unwrap?.(first)) ?? FORMATS.find(({ matches }) => matches?.(first)));
  return known ? detected(known, first) : search(entries);
}

function search(entries: Entries): Detected {
  let likely: Detected | undefined;
  let empty = true;
  for (const end of [entries.forwards, entries.backwards]) {
    for (const { value } of sample(end())) {
      const whole = isRecord(value) && FORMATS.find((format) => format.unwrap?.(value));
      if (whole) return detected(whole, value);
      const records = recordsIn(value);
      for (const record of end === entries.forwards
        ? records.slice(0, SAMPLE_ENTRIES)
        : records.slice(-SAMPLE_ENTRIES)) {
        empty = false;
        if (!isRecord(record)) continue;
        const proven = FORMATS.find((format) => format.matches?.(record) || format.unwrap?.(record));
        if (proven) return detected(proven, record);
        const resembled = likely ? undefined : FORMATS.find((format) => format.resembles?.(record));
        if (resembled) likely = detected(resembled, record);
      }
    }
  }
  if (likely) return likely;
  throw empty ? emptyTranscript() : unknownFormat();
}

function detected(format: Format, record: Fields): Detected {
  return { format, cwd: string(format.cwd?.(record)) };
}

function* sample(entries: Iterable<Entry>): Generator<Entry> {
  let count = 0;
  let bytes = 0;
  for (const entry of entries) {
    yield entry;
    bytes += entry.bytes;
    if (++count >= SAMPLE_ENTRIES || bytes >= SAMPLE_BYTES) return;
  }
}
