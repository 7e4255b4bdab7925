// Formats drift, so every field is read through one of these and none is taken on trust.

import { isRecord } from '../../lib/record.js';

export type Fields = Readonly<Record<string, unknown>>;

const NO_FIELDS: Fields = Object.freeze({});

export function fields(value: unknown): Fields {
  return isRecord(value) ? value : NO_FIELDS;
}

export function items(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

export function string(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function strings(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

export function integer(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isInteger(value) ? value : undefined;
}

/** Harnesses write the same id as a number in one place and as a string in another. */
export function idOf(value: unknown): string | undefined {
  return typeof value === 'number' ? String(value) : string(value);
}

export function firstString(record: Fields, keys: readonly string[]): string | undefined {
  for (const key of keys) if (typeof record[key] === 'string') return record[key];
  return undefined;
}

/** The text of content that is a string or a list of parts. Images and thinking have none. */
export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return string(content) ?? string(fields(content).text) ?? '';
  return content
    .map((part) => string(part) ?? partText(fields(part)))
    .filter((text) => text !== undefined)
    .join('\n');
}

function partText({ type, thought, text }: Fields): string | undefined {
  return thought === true || type === 'reasoning' || type === 'thinking' ? undefined : string(text);
}

export function timeOf(value: unknown): number | undefined {
  const time = typeof value === 'string' ? Date.parse(value) : value;
  return typeof time === 'number' && Number.isFinite(time) ? time : undefined;
}

export function startsWithAny(text: string, prefixes: readonly string[]): boolean {
  return prefixes.some((prefix) => text.startsWith(prefix));
}

/** The text from the first `<name>` to the last `</name>`, which may quote the same tag in between. */
export function tagged(text: string, name: string): string | undefined {
  const start = text.indexOf(`<${name}>`);
  const end = text.lastIndexOf(`</${name}>`);
  return start < 0 || end < start ? undefined : text.slice(start + name.length + 2, end);
}

/** Drops each `<name>` element with its content. A tag that is never closed is only a mention, and stays. */
export function withoutTag(text: string, name: string): string {
  if (!text.includes(name)) return text;
  const close = `</${name}>`;
  const [head, ...rest] = text.split(`<${name}>`);
  return (
    head +
    rest
      .map((part) => (part.includes(close) ? part.slice(part.indexOf(close) + close.length) : `<${name}>${part}`))
      .join('')
  );
}
