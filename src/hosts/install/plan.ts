import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { relative, sep } from 'node:path';
import { readProjectSettings } from '../../false-green/settings/settings.js';
import { parseCommandLine } from '../../shell/index.js';
import { type Approvals, type Connection, isInProject, isLoopback } from '../core/connections.js';
import type { Host } from '../core/host.js';
import { realPath } from '../core/places.js';
import { HOSTS } from '../index.js';
import { thisInstallation } from './command-line.js';
import type { Change } from './files.js';
import { planExclusion, planPolicy, planPolicyRemoval } from './project-files.js';
import { profileNameFor, type Wanted } from './provision.js';
import { asksForApprovals, type Setup } from './setup.js';

export interface Choices {
  autoApprove?: boolean;
  /** Commands to add to the list. False empties it. */
  trust?: string[] | false;
  wait?: number;
  url?: string;
  profile?: string;
}

export interface Scope {
  host: Host;
  setup: Setup;
  /** The project's folder; null for all the user's projects. */
  root: string | null;
  data: string;
  /** What an earlier `init` set up for it. All hosts share that. */
  old: Connection | undefined;
}

export function projectRoot(): string {
  const root = realPath('.');
  if (root === realPath(homedir())) throw new Error('This is your home folder. Run it in a project, or add --user.');
  return root;
}

/** What is not chosen anew stays as it was, so that repeating a plain `init` takes nothing away. */
export function wantedConnection({ root, data, old }: Scope, choices: Choices): Wanted | undefined {
  const url = choices.url === undefined ? (old?.url ?? null) : serviceUrl(choices.url);
  const approvals = wantedApprovals(root, old?.approvals, choices);
  if (!approvals && url === null) return undefined;
  if (root !== null && isInProject(data, root)) {
    throw new Error(
      `The data folder ${data} is inside the project, and would hold a token. Choose another with --data.`,
    );
  }
  if (approvals?.trusted && url !== null && !isLoopback(url)) {
    throw new Error(
      `The built-in reviewer at ${url} cannot read this machine's files. Name one of its profiles with --profile.`,
    );
  }
  return { root, url, approvals };
}

function wantedApprovals(root: string | null, old: Approvals | undefined, choices: Choices): Approvals | undefined {
  const { autoApprove, trust, wait, profile } = choices;
  if (!autoApprove && !old) {
    if (trust === undefined && wait === undefined && profile === undefined) return undefined;
    throw new Error('--trust, --wait and --profile are about approvals. Add --auto-approve.');
  }
  const waitSeconds = wait ?? old?.waitSeconds ?? 0;
  if (profile !== undefined && trust)
    throw new Error("--trust is for the built-in reviewer's profile. Leave out --profile.");
  if (profile !== undefined) return { profile, waitSeconds };
  if (old && trust === undefined) return { ...old, waitSeconds };
  const trusted = trust === false ? [] : [...new Set([...(old?.trusted ?? []), ...(trust ?? []).map(checkedCommand)])];
  return { profile: profileNameFor(root), waitSeconds, trusted };
}

/** An entry that could never match would fail in silence. */
function checkedCommand(line: string): string {
  const { parsed, commands } = parseCommandLine(line, 'bash');
  if (parsed && commands.length > 0 && !/[$`]/.test(line)) return line.trim();
  throw new Error(
    `--trust takes a plain command, such as "npm test", with no variable or substitution. This is not one: "${line}"`,
  );
}

function serviceUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'https:' && !(url?.protocol === 'http:' && isLoopback(text))) {
    throw new Error("The service's URL must be https, or http on this machine, because a token is sent to it.");
  }
  return `${url.origin}${url.pathname}`.replace(/\/+$/, '');
}

export function planInstall({ host, setup, root, data, old }: Scope, choices: Choices): Change[] {
  const path = setup.settingsFile(root);
  const wasApproving = old?.approvals && asksForApprovals(setup, setup.installed(path));
  const entries = setup.hooks({ approvals: Boolean(choices.autoApprove || wasApproving) });
  const hooks = setup.plan(path, entries, thisInstallation(data, host.name));
  if (root === null) return present(hooks);
  const exclusion = existsSync(path) ? undefined : planExclusion(root, inGit(root, path), true);
  return present(hooks, planPolicy(root, readProjectSettings(root).path), exclusion);
}

/** `isLast` says that no other host has hooks in this scope, so what they share can go too. */
export async function planUndo({ host, setup, root, data }: Scope): Promise<{ changes: Change[]; isLast: boolean }> {
  const path = setup.settingsFile(root);
  const hooks = setup.plan(path, [], thisInstallation(data, host.name));
  const others = await Promise.all(HOSTS.filter((other) => other !== host).map((other) => other.setup()));
  const isLast = others.every((other) => other.installed(other.settingsFile(root)).length === 0);
  if (root === null) return { changes: present(hooks), isLast };
  // A file that has gained other settings stays private.
  const isGone = hooks ? hooks.text === undefined : !existsSync(path);
  const exclusion = isGone ? planExclusion(root, inGit(root, path), false) : undefined;
  return { changes: present(hooks, hooks && isLast ? planPolicyRemoval(root) : undefined, exclusion), isLast };
}

function inGit(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/');
}

function present(...changes: (Change | undefined)[]): Change[] {
  return changes.filter((change) => change !== undefined);
}
