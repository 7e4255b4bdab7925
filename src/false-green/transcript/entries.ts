import { isRecord } from '../../lib/record.js';
import { brokenRecord, documentTooLarge, recordTooLarge, type TranscriptError, unknownFormat } from './errors.js';
import { parseCursorText } from './formats/cursor.js';
import { endOfValue, faultPosition, MAX_CONTAINERS, MAX_DEPTH, parseJson } from './json.js';
import type { ReadLimits } from './limits.js';
import { type Line, lineNumberAt, linesBackwards, linesForwards } from './lines.js';
import { binaryKind, textKind } from './other-input.js';
import type { ByteSource } from './source.js';

/** One top-level JSON value of a transcript, or the fault that stands in its place. */
export interface Entry {
  value?: unknown;
  /** Lazy, as the line is: a fault in history that nobody reads must cost nothing. */
  fault?: (line: number | undefined) => TranscriptError;
  bytes: number;
  line: number | (() => number) | undefined;
}

export interface Entries {
  /** The first of them, where it has been parsed already. */
  first?: Entry;
  forwards: () => Iterable<Entry>;
  backwards: () => Iterable<Entry>;
}

const decoder = new TextDecoder();

export function entriesOf(list: Entry[]): Entries {
  return { forwards: () => list, backwards: () => list.toReversed() };
}

/** Tells JSON Lines, which is read piece by piece, from JSON that spans lines, which has to be read whole. */
export function openEntries(source: ByteSource, limits: ReadLimits): Entries {
  const binary = binaryKind(startOf(source));
  if (binary) throw unknownFormat(binary);
  const head = textLines(linesForwards(source, limits.recordBytes));
  const first = head.next().value;
  if (!first) return entriesOf([]);
  if (first.text === undefined)
    return endsWithRecord(source, limits) ? jsonLines(source, limits) : entriesOf(readWhole(source, limits));

  const value = parseJson(first.text);
  const second = head.next().value;
  if (value !== undefined && !second) {
    if (first.size > limits.turnBytes) throw documentTooLarge(limits.turnBytes);
    return entriesOf([{ value, bytes: 0, line: first.line.number }]);
  }
  if (value !== undefined) return jsonLines(source, limits, { value, bytes: first.size, line: first.line.number });
  if (!/^\s*\[/.test(first.text) && isRecordLine(second?.text)) return jsonLines(source, limits);
  if (/^\s*(?:\{|\[(?!\w)|user:\s*$)/.test(first.text)) return entriesOf(readWhole(source, limits));
  throw unknownFormat(textKind(startOf(source)));
}

function startOf(source: ByteSource): Buffer {
  return source.read(0, Math.min(source.size, 2048));
}

function isRecordLine(text: string | undefined): boolean {
  return text?.[0] === '{' && isRecord(parseJson(text));
}

function endsWithRecord(source: ByteSource, { recordBytes }: ReadLimits): boolean {
  const tail = textLines(linesBackwards(source, recordBytes));
  const last = tail.next().value;
  return last?.text !== undefined && (isRecordLine(last.text) || isRecordLine(tail.next().value?.text));
}

type TextLine<Kind extends Line> = { line: Kind; text: string | undefined; size: number };

function* textLines<Kind extends Line>(lines: Iterable<Kind>): Generator<TextLine<Kind>, undefined> {
  for (const line of lines) {
    const text = line.bytes && decoder.decode(line.bytes);
    if (text === undefined || /\S/.test(text)) yield { line, text, size: line.bytes?.length ?? 0 };
  }
}

function jsonLines(source: ByteSource, { recordBytes }: ReadLimits, first?: Entry): Entries {
  return {
    first,
    forwards: () => entriesIn(linesForwards(source, recordBytes), recordBytes, ({ number }) => number),
    backwards: () =>
      entriesIn(linesBackwards(source, recordBytes), recordBytes, ({ offset }) =>
        lineNumberAt.bind(null, source, offset),
      ),
  };
}

function* entriesIn<Kind extends Line>(
  lines: Iterable<Kind>,
  recordBytes: number,
  lineOf: (line: Kind) => Entry['line'],
): Generator<Entry> {
  for (const each of textLines(lines)) {
    const { text, size: bytes } = each;
    const line = lineOf(each.line);
    const value = text === undefined ? undefined : parseJson(text);
    if (value !== undefined) yield { value, bytes, line };
    else if (text === undefined) yield { fault: (at) => recordTooLarge(recordBytes, at), bytes, line };
    else if (!each.line.unterminated) yield { fault: (at) => brokenRecord(flawOf(text), at), bytes, line };
  }
}

function flawOf(text: string): string {
  if (endOfValue(text, 0) !== 'too complex') return 'is not valid JSON';
  return `is nested more than ${MAX_DEPTH} levels deep, or holds more than ${MAX_CONTAINERS} objects and lists`;
}

function readWhole(source: ByteSource, limits: ReadLimits): Entry[] {
  if (source.size > limits.turnBytes) throw documentTooLarge(limits.turnBytes);
  const text = decoder.decode(source.read(0, source.size));
  if (/^\s*user:/.test(text)) return [{ value: parseCursorText(text), bytes: 0, line: undefined }];
  if (!/^\s*[{[]/.test(text)) throw unknownFormat(textKind(startOf(source)));
  return splitValues(text, limits);
}

/** One value, or several in a row, as `jq .` prints JSON Lines. */
function splitValues(text: string, { recordBytes }: ReadLimits): Entry[] {
  const entries: Entry[] = [];
  const nextValue = /\S/g;
  let line = 1;
  let counted = 0;
  for (let found = nextValue.exec(text); found; found = nextValue.exec(text)) {
    const start = found.index;
    line += countNewlines(text.slice(counted, start));
    counted = start;
    const end = endOfValue(text, start);
    if (end === 'unclosed' && entries.length > 0 && isTorn(text.slice(start))) break;
    const piece = text.slice(start, typeof end === 'number' ? end : undefined);
    const value = parseJson(piece);
    // Past a broken value the brackets no longer show where the next one starts.
    if (value === undefined)
      throw brokenRecord(flawOf(piece), line + countNewlines(piece.slice(0, faultPosition(piece))));
    entries.push({ value, bytes: Buffer.byteLength(piece), line });
    nextValue.lastIndex = start + piece.length;
  }
  const fault = (at: number | undefined): TranscriptError => recordTooLarge(recordBytes, at);
  return entries.map((entry) =>
    entries.length > 1 && entry.bytes > recordBytes ? { fault, bytes: 0, line: entry.line } : entry,
  );
}

function isTorn(piece: string): boolean {
  return faultPosition(piece) >= piece.trimEnd().length;
}

function countNewlines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
