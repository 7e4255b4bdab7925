import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { isRecord } from '../../lib/record.js';
import { readJsonFile } from '../install/files.js';
import { installedHooks, planHooks } from '../install/host-settings.js';
import type { Diagnosis } from '../install/service-health.js';
import { HOOK_SECONDS, type HookEntry, type Needs, type Setup } from '../install/setup.js';
import { SHELL_MATCHER, WITH_GATES } from './calls.js';

/** It has no event for permissions, so this entry stands for a flag on the `BeforeTool` hook's line. */
const GATES: HookEntry = { kind: 'permission', event: 'BeforeTool gates' };

/** The tools that it would ask about. */
const GATED_MATCHER = '^(?:run_shell_command|write_file|replace|web_fetch|mcp_.*)$';

const NO_APPROVALS =
  'A hook can refuse a call of Gemini CLI, but cannot approve one: unless an operator denies it, its own approval mode decides.';

function settingsFile(root: string | null): string {
  return resolve(root ?? (process.env.GEMINI_CLI_HOME || homedir()), '.gemini', 'settings.json');
}

function hooks({ approvals, enforce, hasSessions, stopSeconds = HOOK_SECONDS }: Needs): HookEntry[] {
  const asked = approvals ? GATED_MATCHER : SHELL_MATCHER;
  return [
    { kind: 'turn-start', event: 'BeforeAgent' },
    { kind: 'before-call', event: 'BeforeTool', matcher: enforce ? undefined : asked, timeout: HOOK_SECONDS * 1000 },
    { kind: 'after-call', event: 'AfterTool', matcher: SHELL_MATCHER },
    { kind: 'stop', event: 'AfterAgent', timeout: stopSeconds * 1000 },
    ...(approvals ? [GATES] : []),
    ...(hasSessions ? [{ kind: 'session-end', event: 'SessionEnd' } as const] : []),
  ];
}

function diagnose(files: string[]): Diagnosis[] {
  const isOff = (path: string): boolean => {
    const { hooksConfig } = readJsonFile(path).value;
    return isRecord(hooksConfig) && hooksConfig.enabled === false;
  };
  const isGated = files.some((path) => setup.installed(path).some(({ event }) => event === GATES.event));
  return [
    ...files.filter(isOff).map((path): Diagnosis => ['wrong', `${path} switches all hooks off.`]),
    ...(isGated ? [['note', NO_APPROVALS] satisfies Diagnosis] : []),
  ];
}

export const setup: Setup = {
  nextStep: "Start a new Gemini CLI session. It runs a project's hooks only in a folder that you trust.",
  settingsFile,
  filesInForce: (folder) => [settingsFile(folder), settingsFile(null)],
  hooks,
  installed: (path) =>
    installedHooks(path).flatMap((hook) =>
      hook.event === 'BeforeTool' && hook.command.includes(` --event ${WITH_GATES}`)
        ? [hook, { ...hook, event: GATES.event }]
        : hook,
    ),
  plan(path, entries, installation) {
    const isGated = entries.includes(GATES);
    const real = entries.filter((entry) => entry !== GATES);
    const change = planHooks(path, real, { ...installation, event: isGated ? WITH_GATES : undefined });
    return change && isGated ? { ...change, lines: [...change.lines, NO_APPROVALS] } : change;
  },
  mergesCopies: true,
  diagnose,
};
