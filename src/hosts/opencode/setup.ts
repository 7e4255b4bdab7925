import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { foldersUpToTop, readIfPresent } from '../core/places.js';
import { commandLine, type Installed } from '../install/command-line.js';
import type { Change } from '../install/files.js';
import {
  HOOK_SECONDS,
  type HookEntry,
  type InstalledHook,
  type Needs,
  planOwnFile,
  type Setup,
} from '../install/setup.js';
import type { PluginSettings } from './runner.js';

function settingsFile(root: string | null): string {
  const user = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode');
  return join(root === null ? user : join(root, '.opencode'), 'plugins', 'proofgate.js');
}

function hooks({ approvals, enforce, stopSeconds = HOOK_SECONDS }: Needs): HookEntry[] {
  return [
    { kind: 'turn-start', event: 'chat.message' },
    {
      kind: 'before-call',
      event: 'tool.execute.before',
      matcher: enforce ? undefined : '^bash$',
      timeout: HOOK_SECONDS,
    },
    { kind: 'after-call', event: 'tool.execute.after', matcher: '^bash$' },
    { kind: 'stop', event: 'session.idle', timeout: stopSeconds },
    ...(approvals ? [{ kind: 'permission', event: 'permission.asked', timeout: HOOK_SECONDS } as const] : []),
  ];
}

function installed(path: string): InstalledHook[] {
  const json = /^export const Proofgate = pluginFor\((.*)\);\s*$/ms.exec(readIfPresent(path) ?? '')?.[1];
  if (json === undefined) return [];
  try {
    const { command, hooks: entries } = JSON.parse(json) as PluginSettings;
    return entries.map(({ event, matcher, timeout }) => ({ event, command, matcher, timeout }));
  } catch {
    throw new Error(`${path} has been edited. Remove it, and run this again.`);
  }
}

/** The file only names the plugin's code, so that an upgrade of the package reaches it. */
function plan(path: string, entries: HookEntry[], installation: Installed): Change | undefined {
  const settings: PluginSettings = { command: commandLine(installation), data: installation.data, hooks: entries };
  const code = pathToFileURL(join(dirname(installation.program), 'opencode-plugin.js')).href;
  const text = `// Written by \`proofgate init opencode\`, which replaces it whole.
import { pluginFor } from ${JSON.stringify(code)};

export const Proofgate = pluginFor(${JSON.stringify(settings, null, 2)});
`;
  return planOwnFile(path, text, entries, installed(path));
}

export const setup: Setup = {
  nextStep: 'Start OpenCode again to load the plugin.',
  settingsFile,
  filesInForce: (folder) => [...foldersUpToTop(folder), null].map(settingsFile),
  hooks,
  installed,
  plan,
};
