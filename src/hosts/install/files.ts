import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { isRecord } from '../../lib/record.js';
import { readIfPresent, realPath } from '../core/places.js';
import { messageOf } from '../core/text.js';

/** One planned change of a file. Every change is planned before any is made, so a bad file stops them all. */
export interface Change {
  path: string;
  /** Undefined removes the file. */
  text: string | undefined;
  /** The path is a folder, to make or, if it is empty, to remove. */
  isFolder?: boolean;
  /** What to show the user. It quotes nothing else in the file, which may hold secrets. */
  lines: string[];
}

export interface JsonFile {
  path: string;
  text: string | undefined;
  value: Record<string, unknown>;
}

export function readJsonFile(path: string): JsonFile {
  const text = readIfPresent(path);
  let value: unknown;
  try {
    value = JSON.parse(text?.trim() || '{}');
  } catch (error) {
    const place = / at position \d+/.exec(messageOf(error))?.[0] ?? '';
    throw new Error(`${path} is not valid JSON${place}. Mend it, and run this again.`);
  }
  if (!isRecord(value)) throw new Error(`${path} must hold a JSON object. Mend it, and run this again.`);
  return { path, text, value };
}

/** Writes in the file's own indentation and line ends, so that a diff shows only what changed. */
export function jsonLike({ text = '' }: JsonFile, value: unknown): string {
  const json = JSON.stringify(value, null, /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2);
  const ended = text.trim() === '' || text.endsWith('\n') ? `${json}\n` : json;
  return text.includes('\r\n') ? ended.replaceAll('\n', '\r\n') : ended;
}

/** Replaces a file in one step, keeping its mode, and the link to it that a dotfile manager may have made. */
export function writeWhole(path: string, text: string, mode?: number): void {
  const target = realPath(path);
  const draft = `${target}.${process.pid}.tmp`;
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(draft, text, {
    mode: mode ?? statSync(target, { throwIfNoEntry: false })?.mode,
    flag: 'wx',
    flush: true,
  });
  renameSync(draft, target);
}

export function applyChange({ path, text, isFolder }: Change): void {
  if (text !== undefined) return isFolder ? void mkdirSync(path, { recursive: true }) : writeWhole(path, text);
  if (!isFolder) rmSync(path, { force: true });
  const folder = isFolder ? path : dirname(path);
  // A host's own folder goes with its last file, such as `.codex` or `.opencode/plugins`.
  const isHosts = (place: string): boolean => /^\.(?!git$)/.test(basename(place));
  for (const place of isHosts(dirname(folder)) ? [folder, dirname(folder)] : [folder].filter(isHosts))
    if (isEmptyFolder(place)) rmdirSync(place);
}

export function isEmptyFolder(path: string): boolean {
  return existsSync(path) && realPath(path) === path && statSync(path).isDirectory() && readdirSync(path).length === 0;
}
