import { diffLines } from 'diff';
import type { GateRequest } from '../contract/gates.js';
import { isRecord } from '../lib/record.js';

/** One piece of what a gate asks for. Together the parts leave out nothing that the tool would be given. */
export interface Part {
  label: string;
  text: string;
  look: 'command' | 'added' | 'removed' | 'patch' | 'field';
}

/** The input fields in which harnesses' edit tools carry a change. */
const CHANGE_FIELDS = new Map<string, Part['look']>([
  ['old_string', 'removed'],
  ['new_string', 'added'],
  ['new_source', 'added'],
  ['content', 'added'],
]);
const PATCH = /^(\*\*\* Begin Patch|diff --git |--- )/;
const MOST_PARTS = 100;
const MOST_CHANGED_LINES = 1000;

export function partsOf({ command, input, summary, requirements }: GateRequest): Part[] {
  const isShown = ([label, value]: Field): boolean =>
    (label === 'command' && value === command) || (label === 'description' && value === summary);
  const parts = partsOfFields(fieldsOf(input).filter((field) => !isShown(field)));
  if (command !== undefined)
    parts.unshift({ label: 'command', text: command, look: PATCH.test(command) ? 'patch' : 'command' });
  const shown = new Set(parts.map(({ text }) => text));
  const unshown = requirements.filter(({ match }) => !shown.has(match));
  return folded([...parts, ...unshown.map(({ kind, match }): Part => ({ label: kind, text: match, look: 'field' }))]);
}

/** Thousands of rows are slow to draw, so those past the first become the lines of one. */
function folded(parts: Part[]): Part[] {
  if (parts.length <= MOST_PARTS) return parts;
  const lines = parts.slice(MOST_PARTS).map(({ label, text }) => `${label}: ${text}`);
  return [...parts.slice(0, MOST_PARTS), { label: 'and', text: lines.join('\n'), look: 'field' }];
}

type Field = [label: string, value: unknown];

/** An edit's old and new text become one diff, and so do those of each edit in a list. */
function partsOfFields(fields: Field[]): Part[] {
  const { old_string: before, new_string: after } = Object.fromEntries(fields);
  const diff = typeof before === 'string' && typeof after === 'string' ? diffOf(before, after) : undefined;
  return fields.flatMap(([label, value]): Part[] => {
    if (diff !== undefined && label === 'old_string') return [{ label: 'change', text: diff, look: 'patch' }];
    if (diff !== undefined && label === 'new_string') return [];
    const isEdits = label === 'edits' && Array.isArray(value) && value.length > 0 && value.every(isRecord);
    return isEdits ? value.flatMap((edit) => partsOfFields(fieldsOf(edit))) : [partOf(label, value)];
  });
}

/** Every line is kept. Undefined where the two differ so much that comparing them would hold up the tab. */
function diffOf(before: string, after: string): string | undefined {
  return diffLines(`${before}\n`, `${after}\n`, { maxEditLength: MOST_CHANGED_LINES })
    ?.map(({ added, removed, value }) => value.replace(/[^\n]*\n/g, `${added ? '+' : removed ? '-' : ' '}$&`))
    .join('')
    .slice(0, -1);
}

function fieldsOf(input: unknown): Field[] {
  if (input === undefined) return [];
  return isRecord(input) ? Object.entries(input) : [['input', input]];
}

function partOf(label: string, value: unknown): Part {
  if (typeof value !== 'string') return { label, text: JSON.stringify(value, null, 2), look: 'field' };
  return { label, text: value, look: CHANGE_FIELDS.get(label) ?? (PATCH.test(value) ? 'patch' : 'field') };
}

const PREVIEW_LINES = 14;
const PREVIEW_CHARACTERS = 1200;

/** As much as fits in the inbox. A gate that was `cut` can be approved only on its own page. */
export function previewOf(parts: Part[]): { parts: Part[]; cut: boolean } {
  const preview: Part[] = [];
  let lines = PREVIEW_LINES;
  let characters = PREVIEW_CHARACTERS;
  for (const part of parts) {
    if (lines <= 0 || part.label.length >= characters) return { parts: preview, cut: true };
    const kept = part.text.slice(0, characters - part.label.length).split('\n', lines);
    const text = kept.join('\n');
    preview.push({ ...part, text });
    if (text !== part.text) return { parts: preview, cut: true };
    lines -= kept.length;
    characters -= text.length + part.label.length;
  }
  return { parts: preview, cut: false };
}
