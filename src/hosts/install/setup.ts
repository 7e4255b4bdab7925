import type { HookEvent } from '../core/host.js';
import { readIfPresent } from '../core/places.js';
import type { Installed } from './command-line.js';
import type { Change } from './files.js';
import type { Diagnosis } from './service-health.js';

/** What Claude Code and Codex give a hook by default. Other hosts give less unless they are told. */
export const HOOK_SECONDS = 600;

/** What the user has switched on, which decides the hooks to install. */
export interface Needs {
  approvals: boolean;
  /** Every call must reach the `before-call` hook, which may then wait for an operator. */
  enforce?: boolean;
  /** The hooks open sessions on a service, which end with the host's. */
  hasSessions?: boolean;
  /** How long a stop may take, where verify commands can run in it. */
  stopSeconds?: number;
}

export interface HookEntry {
  kind: HookEvent['kind'];
  /** The host's own name for it. */
  event: string;
  matcher?: string;
  /** In the host's own unit. */
  timeout?: number;
}

export interface InstalledHook {
  event: string;
  command: string;
  matcher?: unknown;
  timeout?: number;
  /** Its group and its place in that, as `0:1`. */
  position?: string;
}

/** How a host's hooks are installed. */
export interface Setup {
  nextStep: string;
  /** Where `init` writes, for a project's folder or for the user (null). A personal file is best: it will hold paths. */
  settingsFile: (root: string | null) => string;
  /** Each file that the host takes hooks from when it is started in a folder. */
  filesInForce: (folder: string) => string[];
  /** Folders that must exist for the host to find a project's hooks. */
  emptyFolders?: (root: string) => string[];
  hooks: (needs: Needs) => HookEntry[];
  installed: (path: string) => InstalledHook[];
  /** Makes these entries our only hooks in a file. */
  plan: (path: string, entries: HookEntry[], installation: Installed) => Change | undefined;
  /** The host runs a command once, however many files name it. */
  mergesCopies?: boolean;
  /** What else keeps this host from running its hooks, for `doctor`. */
  diagnose?: (filesInForce: string[], folder: string) => Diagnosis[] | Promise<Diagnosis[]>;
}

/** The hooks of a host that follows Claude Code's protocol. Only a call that `shell` matches can be a probe. */
export function commonHooks(
  { approvals, enforce, hasSessions, stopSeconds: timeout }: Needs,
  shell: string,
): HookEntry[] {
  return [
    { kind: 'turn-start', event: 'UserPromptSubmit' },
    { kind: 'before-call', event: 'PreToolUse', matcher: enforce ? undefined : shell },
    { kind: 'after-call', event: 'PostToolUse', matcher: shell },
    { kind: 'stop', event: 'Stop', timeout },
    { kind: 'stop', event: 'SubagentStop', timeout },
    ...(approvals ? [{ kind: 'permission', event: 'PermissionRequest' } as const] : []),
    // The most that Codex allows it.
    ...(hasSessions ? [{ kind: 'session-end', event: 'SessionEnd', timeout: 3 } as const] : []),
  ];
}

export function asksForApprovals(setup: Setup, installed: InstalledHook[]): boolean {
  const asking = setup.hooks({ approvals: true }).find(({ kind }) => kind === 'permission');
  return installed.some(({ event }) => event === asking?.event);
}

/** For a host that reads a folder of files, of which one is ours alone. `before` are the hooks that it now holds. */
export function planOwnFile(
  path: string,
  text: string,
  entries: HookEntry[],
  before: InstalledHook[],
): Change | undefined {
  const old = readIfPresent(path);
  if (old === text || (entries.length === 0 && before.length === 0)) return undefined;
  if (old !== undefined && before.length === 0)
    throw new Error(`${path} was not written by proofgate init. Rename it, and run this again.`);
  const [had, has] = [before, entries].map((hooks) => hooks.map(({ event }) => event)) as [string[], string[]];
  const lines = [...new Set([...has, ...had])].map((event) => {
    if (!has.includes(event)) return `- ${event}`;
    return `${had.includes(event) ? '~' : '+'} ${event}`;
  });
  return { path, text: entries.length > 0 ? text : undefined, lines };
}
