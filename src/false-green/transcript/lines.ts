import type { ByteSource } from './source.js';

export interface Line {
  /** An offset within the line. */
  offset: number;
  /** Undefined for a line past the limit. It is reported as soon as that is known, and never held. */
  bytes: Buffer | undefined;
  /** No newline follows, so the writer may be in the middle of it. */
  unterminated: boolean;
}

const NEWLINE = 0x0a;
const CHUNK = 128 * 1024;

/** The pieces of one line as they are found, kept only while the line is within the limit. */
class Pieces {
  private pieces: Buffer[] = [];
  private length = 0;

  constructor(private readonly maxBytes: number) {}

  /** Gives true when this piece is the one that takes the line past the limit. */
  add(piece: Buffer): boolean {
    const fitted = this.length <= this.maxBytes;
    this.length += piece.length;
    if (this.length <= this.maxBytes) this.pieces.push(piece);
    else this.pieces = [];
    return fitted && this.length > this.maxBytes;
  }

  get isEmpty(): boolean {
    return this.length === 0;
  }

  take(order: 'found' | 'reversed'): Buffer | undefined {
    const { pieces } = this;
    this.pieces = [];
    this.length = 0;
    if (pieces.length <= 1) return pieces[0];
    return Buffer.concat(order === 'found' ? pieces : pieces.reverse());
  }
}

/** Blank lines are stepped over byte by byte: millions of them compress to nothing, and count towards no limit. */
function isSpace(byte: number | undefined): boolean {
  return byte === NEWLINE || byte === 0x0d || byte === 0x20 || byte === 0x09;
}

export function* linesForwards(source: ByteSource, maxBytes: number): Generator<Line & { number: number }> {
  const line = new Pieces(maxBytes);
  let number = 1;
  for (let position = 0; position < source.size; position += CHUNK) {
    const chunk = source.read(position, Math.min(CHUNK, source.size - position));
    for (let start = 0; start < chunk.length; ) {
      for (let at = start; line.isEmpty && isSpace(chunk[at]); at++) {
        if (chunk[at] !== NEWLINE) continue;
        number++;
        start = at + 1;
      }
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      const offset = position + start;
      if (end > start && line.add(chunk.subarray(start, end)))
        yield { offset, number, bytes: undefined, unterminated: false };
      if (newline < 0) break;
      const bytes = line.take('found');
      if (bytes) yield { offset, number, bytes, unterminated: false };
      number++;
      start = end + 1;
    }
  }
  const bytes = line.take('found');
  if (bytes) yield { offset: source.size, number, bytes, unterminated: true };
}

export function* linesBackwards(source: ByteSource, maxBytes: number): Generator<Line> {
  const line = new Pieces(maxBytes);
  let unterminated = true;
  for (let limit = source.size; limit > 0; limit -= CHUNK) {
    const position = Math.max(0, limit - CHUNK);
    const chunk = source.read(position, limit - position);
    for (let end = chunk.length; end > 0; ) {
      for (let at = end - 1; line.isEmpty && at > 0 && isSpace(chunk[at]); at--) {
        if (chunk[at] !== NEWLINE) continue;
        unterminated = false;
        end = at;
      }
      const start = chunk.lastIndexOf(NEWLINE, end - 1) + 1;
      const offset = position + start;
      if (end > start && line.add(chunk.subarray(start, end))) yield { offset, bytes: undefined, unterminated };
      if (start === 0) break;
      const bytes = line.take('reversed');
      if (bytes) yield { offset, bytes, unterminated };
      unterminated = false;
      end = start - 1;
    }
  }
  const bytes = line.take('reversed');
  if (bytes) yield { offset: 0, bytes, unterminated };
}

/** This reads all that comes before the offset, so it is for error messages only. */
export function lineNumberAt(source: ByteSource, offset: number): number {
  let number = 1;
  for (let position = 0; position < offset; position += CHUNK) {
    const chunk = source.read(position, Math.min(CHUNK, offset - position));
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) number++;
  }
  return number;
}
