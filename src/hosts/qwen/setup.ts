import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { SHELL_MATCHER } from '../gemini/calls.js';
import { disablingFiles, installedHooks, planHooks } from '../install/host-settings.js';
import { HOOK_SECONDS, type HookEntry, type Needs, type Setup } from '../install/setup.js';

function settingsFile(root: string | null): string {
  return resolve(
    root === null ? process.env.QWEN_HOME || join(homedir(), '.qwen') : join(root, '.qwen'),
    'settings.json',
  );
}

/**
 * It reads a timeout of 1,000 or more as milliseconds. There is no `SubagentStop`, because that names the parent's
 * transcript as the sub-agent's.
 */
function hooks({ approvals, enforce, hasSessions, stopSeconds = HOOK_SECONDS }: Needs): HookEntry[] {
  return [
    { kind: 'turn-start', event: 'UserPromptSubmit' },
    {
      kind: 'before-call',
      event: 'PreToolUse',
      matcher: enforce ? undefined : SHELL_MATCHER,
      timeout: HOOK_SECONDS * 1000,
    },
    { kind: 'after-call', event: 'PostToolUse', matcher: SHELL_MATCHER },
    { kind: 'after-call', event: 'PostToolUseFailure', matcher: SHELL_MATCHER },
    { kind: 'stop', event: 'Stop', timeout: stopSeconds * 1000 },
    ...(approvals ? [{ kind: 'permission', event: 'PermissionRequest', timeout: HOOK_SECONDS * 1000 } as const] : []),
    ...(hasSessions ? [{ kind: 'session-end', event: 'SessionEnd' } as const] : []),
  ];
}

export const setup: Setup = {
  nextStep: "Start a new Qwen Code session. It runs a project's hooks only in a folder that you trust.",
  settingsFile,
  filesInForce: (folder) => [settingsFile(folder), settingsFile(null)],
  hooks,
  installed: installedHooks,
  plan: planHooks,
  mergesCopies: true,
  diagnose: disablingFiles,
};
