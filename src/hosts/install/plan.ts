import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { readProjectSettings } from '../../false-green/settings/settings.js';
import { inEachCheckout } from '../../lib/checkouts.js';
import { parseCommandLine } from '../../shell/index.js';
import { type Approvals, isInProject, isLoopback } from '../core/connections.js';
import { placeOf } from '../core/places.js';
import { HOSTS } from '../index.js';
import { planVerify, type VerifyChoices } from '../observe/verify-setup.js';
import { thisInstallation } from './command-line.js';
import { type Change, isEmptyFolder } from './files.js';
import { planExclusion, planPolicy, planPolicyRemoval, worktreeNote } from './project-files.js';
import { profileNameFor, type Wanted } from './provision.js';
import type { Scope } from './scope.js';
import { asksForApprovals } from './setup.js';

export interface Choices extends VerifyChoices {
  autoApprove?: boolean;
  /** Commands to add to the list. False empties it. */
  trust?: string[] | false;
  wait?: number;
  url?: string;
  profile?: string;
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

export function planInstall({ host, setup, root, folder, data, old }: Scope, choices: Choices): Change[] {
  const path = setup.settingsFile(root);
  const wasApproving = old?.approvals && asksForApprovals(setup, setup.installed(path));
  const verifying = planVerify(data, root, choices);
  const entries = setup.hooks({
    approvals: Boolean(choices.autoApprove || wasApproving),
    stopSeconds: verifying.stopSeconds,
  });
  const hooks = setup.plan(path, entries, thisInstallation(data, host.name));
  if (root === null) return present(hooks, verifying.change);
  const exclusion = existsSync(path) ? undefined : planExclusion(root, inGit(root, path), true);
  const place = placeOf(root, folder) ?? root;
  const folders = (setup.emptyFolders?.(root) ?? [])
    .filter((needed) => existsSync(dirname(needed)) && !existsSync(needed))
    .map((needed) => ({
      path: needed,
      text: '',
      isFolder: true,
      lines: [`+ an empty folder, without which ${host.title} runs no hook there`],
    }));
  const isFirstFromWorktree = place !== root && setup.installed(path).length === 0;
  const note = isFirstFromWorktree ? { path: worktreeNote(folder, host.name), text: '', lines: [] } : undefined;
  return present(
    hooks,
    planPolicy(place, readProjectSettings(place).path),
    exclusion,
    ...folders,
    note,
    verifying.change,
  );
}

export interface Undoing {
  changes: Change[];
  /** No other host has hooks in this scope, so what they share can go too. */
  isLast: boolean;
  /** Why nothing is removed. */
  kept?: string;
}

export async function planUndo({ host, setup, root, folder, data }: Scope): Promise<Undoing> {
  const path = setup.settingsFile(root);
  const hooks = setup.plan(path, [], thisInstallation(data, host.name));
  const others = await Promise.all(HOSTS.filter((other) => other !== host).map((other) => other.setup()));
  const isLast = others.every((other) => other.installed(other.settingsFile(root)).length === 0);
  const verifying = isLast ? planVerify(data, root, { verify: false }).change : undefined;
  if (root === null) return { changes: present(hooks, verifying), isLast };
  const place = placeOf(root, folder) ?? root;
  const note = place === root ? undefined : worktreeNote(folder, host.name);
  if (hooks && note && !existsSync(note)) {
    const kept = `These hooks were installed in ${root}, and serve all its worktrees. To remove them, run this there.`;
    return { changes: [], isLast: false, kept };
  }
  // A file that has gained other settings stays private, and all checkouts share the one list of exclusions.
  const file = inGit(root, path);
  const isGone = hooks ? hooks.text === undefined : !existsSync(path);
  const isElsewhere = inEachCheckout(root).some((other) => other !== root && existsSync(join(other, file)));
  const changes = present(
    hooks,
    hooks && isLast ? planPolicyRemoval(place) : undefined,
    isGone && !isElsewhere ? planExclusion(root, file, false) : undefined,
    ...(setup.emptyFolders?.(root) ?? [])
      .filter(isEmptyFolder)
      .map((needed) => ({ path: needed, text: undefined, isFolder: true, lines: ['- an empty folder'] })),
    note ? { path: note, text: undefined, lines: [] } : undefined,
    verifying,
  );
  return { changes, isLast };
}

function inGit(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/');
}

function present(...changes: (Change | undefined)[]): Change[] {
  return changes.filter((change) => change !== undefined);
}
