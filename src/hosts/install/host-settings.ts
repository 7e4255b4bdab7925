// Settings files that list hooks as Claude Code's do: `hooks.EVENT[].hooks[]`.
import { lstatSync } from 'node:fs';
import { isRecord } from '../../lib/record.js';
import { commandLine, type Installed, isOurCommand } from './command-line.js';
import { type Change, type JsonFile, jsonLike, readJsonFile } from './files.js';
import type { Diagnosis } from './service-health.js';
import type { HookEntry, InstalledHook } from './setup.js';

function hooksOf({ path, value: { hooks = {} } }: JsonFile): Record<string, unknown[] | undefined> {
  if (
    isRecord(hooks) &&
    Object.entries(hooks).every(([key, value]) => Array.isArray(value ?? []) || !/^[A-Z]/.test(key))
  ) {
    return hooks as Record<string, unknown[] | undefined>;
  }
  throw new Error(`In ${path}, "hooks" must map each event to a list. Mend it, and run this again.`);
}

function handlersOf(group: unknown): unknown[] {
  return isRecord(group) && Array.isArray(group.hooks) ? group.hooks : [];
}

function isOurs(handler: unknown): handler is { command: string; timeout?: number } {
  return isRecord(handler) && isOurCommand(handler.command);
}

function oursIn(groups: unknown): { command: string; timeout?: number }[] {
  return Array.isArray(groups) ? groups.flatMap(handlersOf).filter(isOurs) : [];
}

export function installedHooks(path: string): InstalledHook[] {
  return Object.entries(hooksOf(readJsonFile(path))).flatMap(([event, groups]) =>
    (Array.isArray(groups) ? groups : []).flatMap((group, index) =>
      handlersOf(group).flatMap((handler, place) =>
        isOurs(handler)
          ? {
              event,
              command: handler.command,
              matcher: (group as { matcher?: unknown }).matcher,
              timeout: handler.timeout,
              position: `${index}:${place}`,
            }
          : [],
      ),
    ),
  );
}

export function disablingFiles(files: string[]): Diagnosis[] {
  return files
    .filter((path) => readJsonFile(path).value.disableAllHooks === true)
    .map((path) => ['wrong', `${path} switches all hooks off.`]);
}

/** Makes each entry our one hook for its event, and removes ours from the other events. The rest stays. */
export function planHooks(path: string, entries: HookEntry[], installation: Installed): Change | undefined {
  const file = readJsonFile(path);
  const command = commandLine(installation);
  const hooks = structuredClone(hooksOf(file));
  const lines: string[] = [];
  for (const event of new Set([...entries.map((entry) => entry.event), ...Object.keys(hooks)])) {
    const groups = hooks[event] ?? [];
    const entry = entries.find((wanted) => wanted.event === event);
    const ours = oursIn(groups);
    // An entry is updated where it stands: Codex keys its trust in each hook by position.
    const kept = entry && ours.find((handler) => groups.some((group) => fits(group, handler, entry)));
    const dropped = ours.filter((handler) => handler !== kept);
    if (dropped.length > 0) hooks[event] = without(groups, dropped);
    if (!entry) lines.push(...dropped.map(() => `- hooks.${event}`));
    if (!entry) continue;
    const { matcher, timeout = kept?.timeout } = entry;
    if (dropped.length === 0 && kept?.command === command && kept.timeout === timeout) continue;
    lines.push(`${ours.length > 0 ? '~' : '+'} hooks.${event}`);
    if (kept) Object.assign(kept, { command, timeout });
    else hooks[event] = [...(hooks[event] ?? []), { matcher, hooks: [{ type: 'command', command, timeout }] }];
  }
  if (lines.length === 0) return undefined;
  const value = { ...file.value, hooks: isEmpty(hooks) ? undefined : hooks };
  const isLeftEmpty = isEmpty(value) && !lstatSync(file.path).isSymbolicLink();
  return {
    path: file.path,
    text: isLeftEmpty ? undefined : jsonLike(file, value),
    lines: entries.length > 0 ? [...lines, `  each runs: ${command}`] : lines,
  };
}

function fits(group: unknown, handler: unknown, { matcher }: HookEntry): boolean {
  return isRecord(group) && handlersOf(group).includes(handler) && (group.matcher || undefined) === matcher;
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
