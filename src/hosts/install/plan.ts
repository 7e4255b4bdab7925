import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { readProjectSettings } from '../../false-green/settings/settings.js';
import { inEachCheckout } from '../../lib/checkouts.js';
import { placeOf } from '../core/places.js';
import { HOSTS } from '../index.js';
import { planVerify } from '../observe/verify-setup.js';
import type { Choices } from './choices.js';
import { thisInstallation } from './command-line.js';
import { type Change, isEmptyFolder } from './files.js';
import { planExclusion, planPolicy, planPolicyRemoval, worktreeNote } from './project-files.js';
import type { Wanted } from './provision.js';
import type { Scope } from './scope.js';
import { asksForApprovals } from './setup.js';

export function planInstall(
  { host, setup, root, folder, data, old }: Scope,
  choices: Choices,
  wanted: Wanted | undefined,
): Change[] {
  const path = setup.settingsFile(root);
  const wasApproving = old?.approvals && asksForApprovals(setup, setup.installed(path));
  const verifying = planVerify(data, root, choices);
  const entries = setup.hooks({
    approvals: Boolean(choices.autoApprove || wasApproving),
    enforce: wanted?.approvals?.enforce,
    hasSessions: wanted?.approvals !== undefined,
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
