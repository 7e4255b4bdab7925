import { lstatSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isRecord } from '../../lib/record.js';
import { HOSTS, type HostName } from '../index.js';
import { isOurCommand } from './command-line.js';
import { type Change, type JsonFile, jsonLike } from './files.js';

export const STOP_EVENTS = ['Stop', 'SubagentStop'];
export const PERMISSION_EVENT = 'PermissionRequest';
const EVENTS = [...STOP_EVENTS, PERMISSION_EVENT];

/** `root` is a project's folder, or null for the user. */
export function settingsPath(name: HostName, root: string | null): string {
  const { folder, folderVariable, projectFile, userFile } = HOSTS[name];
  if (root !== null) return join(root, folder, projectFile);
  return resolve(process.env[folderVariable] || join(homedir(), folder), userFile);
}

function hooksOf({ path, value: { hooks = {} } }: JsonFile): Record<string, unknown[] | undefined> {
  if (isRecord(hooks) && EVENTS.every((event) => Array.isArray(hooks[event] ?? []))) {
    return hooks as Record<string, unknown[] | undefined>;
  }
  throw new Error(`In ${path}, "hooks" must map each event to a list. Mend it, and run this again.`);
}

function handlersOf(group: unknown): unknown[] {
  return isRecord(group) && Array.isArray(group.hooks) ? group.hooks : [];
}

function isOurs(handler: unknown): handler is { command: string } {
  return isRecord(handler) && isOurCommand(handler.command);
}

/** Our command lines in a host's settings, by event. */
export function installedHooks(file: JsonFile): { event: string; command: string }[] {
  const hooks = hooksOf(file);
  return EVENTS.flatMap((event) =>
    (hooks[event] ?? [])
      .flatMap(handlersOf)
      .filter(isOurs)
      .map(({ command }) => ({ event, command })),
  );
}

/** Makes `command` our one hook for each of `events`, and removes ours from the other events. The rest stays. */
export function planHooks(file: JsonFile, events: string[], command: string): Change | undefined {
  const hooks = structuredClone(hooksOf(file));
  const lines: string[] = [];
  for (const event of EVENTS) {
    const groups = hooks[event] ?? [];
    const ours = groups.flatMap(handlersOf).filter(isOurs);
    // An entry is updated where it stands: Codex keys its trust in each hook by position.
    const kept = events.includes(event) ? ours[0] : undefined;
    const dropped = ours.filter((handler) => handler !== kept);
    lines.push(...dropped.map(() => `- hooks.${event}`));
    if (dropped.length > 0) hooks[event] = without(groups, dropped);
    if (!events.includes(event) || kept?.command === command) continue;
    lines.push(`${kept ? '~' : '+'} hooks.${event}`);
    if (kept) kept.command = command;
    else hooks[event] = [...groups, { hooks: [{ type: 'command', command }] }];
  }
  if (lines.length === 0) return undefined;
  const value = { ...file.value, hooks: isEmpty(hooks) ? undefined : hooks };
  const isLeftEmpty = isEmpty(value) && !lstatSync(file.path).isSymbolicLink();
  return {
    path: file.path,
    text: isLeftEmpty ? undefined : jsonLike(file, value),
    lines: events.length > 0 ? [...lines, `  each runs: ${command}`] : lines,
  };
}

function without(groups: unknown[], dropped: unknown[]): unknown[] | undefined {
  const left = groups.flatMap((group) => {
    const others = handlersOf(group).filter((handler) => !dropped.includes(handler));
    if (others.length === handlersOf(group).length) return [group];
    return others.length > 0 ? [{ ...(group as object), hooks: others }] : [];
  });
  return left.length > 0 ? left : undefined;
}

function isEmpty(record: object): boolean {
  return Object.values(record).every((value) => value === undefined);
}
