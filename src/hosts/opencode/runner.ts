import { spawn } from 'node:child_process';
import type { Decision } from '../core/host.js';
import type { HookEntry } from '../install/setup.js';

/** What `init` writes into the plugin's file. */
export interface PluginSettings {
  /** The hook's line, for a shell. */
  command: string;
  data: string;
  /** Timeouts are in seconds. */
  hooks: HookEntry[];
}

export interface HookReply {
  reason?: string;
  systemMessage?: string;
  hookSpecificOutput?: { decision?: Decision; permissionDecision?: string; permissionDecisionReason?: string };
}

const EVENT_NAMES = {
  'turn-start': 'UserPromptSubmit',
  'before-call': 'PreToolUse',
  'after-call': 'PostToolUse',
  permission: 'PermissionRequest',
  stop: 'Stop',
  'session-end': 'SessionEnd',
};

export function entryFor({ hooks }: PluginSettings, kind: HookEntry['kind'], tool = ''): HookEntry | undefined {
  return hooks.find((entry) => entry.kind === kind && new RegExp(entry.matcher ?? '').test(tool));
}

/** Runs the hook as a host with command hooks would. One that fails, times out or is aborted decides nothing. */
export function runHook(
  { command }: PluginSettings,
  { kind, timeout = 30 }: HookEntry,
  payload: object,
  signal?: AbortSignal,
): Promise<HookReply> {
  return new Promise((resolve) => {
    const inGroup = process.platform !== 'win32';
    const child = spawn(command, { shell: true, detached: inGroup, stdio: ['pipe', 'pipe', 'ignore'] });
    function end(): void {
      resolve({});
      try {
        if (child.pid !== undefined) process.kill(inGroup ? -child.pid : child.pid);
      } catch {
        // It had ended.
      }
    }
    const timer = setTimeout(end, timeout * 1000);
    signal?.addEventListener('abort', end);
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => (output += chunk));
    child.stdin.on('error', () => {}).end(JSON.stringify({ ...payload, hook_event_name: EVENT_NAMES[kind] }));
    child.on('error', end).on('close', () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      try {
        resolve(JSON.parse(output) as HookReply);
      } catch {
        resolve({});
      }
    });
  });
}
