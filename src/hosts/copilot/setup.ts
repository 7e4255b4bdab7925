// Copilot CLI reads every file in a folder of hooks, so ours have a file to themselves.

import { join } from 'node:path';
import { isRecord } from '../../lib/record.js';
import { readIfPresent, repositoryOf } from '../core/places.js';
import { textAt } from '../core/text.js';
import { commandLine, type Installed, isOurCommand } from '../install/command-line.js';
import { type Change, readJsonFile } from '../install/files.js';
import { disablingFiles } from '../install/host-settings.js';
import type { Diagnosis } from '../install/service-health.js';
import {
  HOOK_SECONDS,
  type HookEntry,
  type InstalledHook,
  type Needs,
  planOwnFile,
  type Setup,
} from '../install/setup.js';
import { copilotHome } from './home.js';

const SHELLS = 'bash|powershell';

const BEFORE_RULES =
  'Copilot CLI asks this hook before its own rules, so a call that Proofgate approves runs even if one of those denies it.';

function settingsFile(root: string | null): string {
  return join(root === null ? copilotHome() : join(root, '.github'), 'hooks', 'proofgate.json');
}

function hooks({ approvals, enforce, hasSessions, stopSeconds = HOOK_SECONDS }: Needs): HookEntry[] {
  return [
    { kind: 'turn-start', event: 'userPromptSubmitted' },
    { kind: 'before-call', event: 'preToolUse', matcher: enforce ? undefined : SHELLS, timeout: HOOK_SECONDS },
    { kind: 'after-call', event: 'postToolUse', matcher: SHELLS },
    { kind: 'after-call', event: 'postToolUseFailure', matcher: SHELLS },
    { kind: 'stop', event: 'agentStop', timeout: stopSeconds },
    ...(approvals ? [{ kind: 'permission', event: 'permissionRequest', timeout: HOOK_SECONDS } as const] : []),
    ...(hasSessions ? [{ kind: 'session-end', event: 'sessionEnd' } as const] : []),
  ];
}

function installed(path: string): InstalledHook[] {
  const { hooks: events } = readJsonFile(path).value;
  return Object.entries(isRecord(events) ? events : {}).flatMap(([event, handlers]) =>
    [handlers].flat().flatMap((handler) => {
      const command = textAt(handler, 'bash');
      return isRecord(handler) && isOurCommand(command)
        ? { event, command, matcher: handler.matcher, timeout: Number(handler.timeoutSec) || undefined }
        : [];
    }),
  );
}

function plan(path: string, entries: HookEntry[], installation: Installed): Change | undefined {
  const handlers = entries.map(({ event, matcher, timeout }) => {
    const bash = commandLine({ ...installation, event });
    const powershell = process.platform === 'win32' ? `& ${bash}` : undefined;
    return [event, [{ type: 'command', matcher, bash, powershell, timeoutSec: timeout }]] as const;
  });
  const text = `${JSON.stringify({ version: 1, hooks: Object.fromEntries(handlers) }, null, 2)}\n`;
  const change = planOwnFile(path, text, entries, installed(path));
  const approves = entries.some(({ kind }) => kind === 'permission');
  return change && approves ? { ...change, lines: [...change.lines, BEFORE_RULES] } : change;
}

function diagnose(files: string[], folder: string): Diagnosis[] {
  const top = repositoryOf(folder) ?? folder;
  const settings = [
    join(copilotHome(), 'settings.json'),
    ...['', '.local'].map((own) => join(top, `.github/copilot/settings${own}.json`)),
  ];
  const isTrusted = files.every((path) => path === settingsFile(null) || installed(path).length === 0) || trusts(top);
  const untrusted: Diagnosis = [
    'note',
    "it runs a project's hooks only once you trust the folder. In CI, set COPILOT_ALLOW_ALL=true.",
  ];
  return [...disablingFiles(settings), ...(isTrusted ? [] : [untrusted])];
}

/** The file may hold comments, so it is searched as text. */
function trusts(folder: string): boolean {
  return (readIfPresent(join(copilotHome(), 'config.json')) ?? '').includes(JSON.stringify(folder));
}

export const setup: Setup = {
  nextStep: "Start a new Copilot CLI session. It runs a project's hooks only in a folder that you trust.",
  settingsFile,
  filesInForce: (folder) => [settingsFile(repositoryOf(folder) ?? folder), settingsFile(null)],
  hooks,
  installed,
  plan,
  diagnose,
};
