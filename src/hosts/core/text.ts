import { printable } from '../../lib/printable.js';
import { isRecord } from '../../lib/record.js';
import { excerpt } from '../../shell/mask.js';
import type { Answer } from './host.js';

/** A field that holds text. Codex sends null for one that it lacks. */
export function textAt(value: unknown, key: string): string | undefined {
  const field = isRecord(value) ? value[key] : undefined;
  return typeof field === 'string' && field !== '' ? field : undefined;
}

export function faultAnswer(error: unknown): Answer {
  return { notice: `Proofgate gave no answer. ${shown(messageOf(error))}` };
}

const PART_LENGTH = 500;

/** Text from a transcript or an error, made fit for the host's terminal: one line, masked and short. */
export function shown(text: string): string {
  // Cut twice, because escapes make it longer.
  return excerpt(printable(excerpt(text.replace(/\s+/g, ' '), PART_LENGTH)), PART_LENGTH);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
