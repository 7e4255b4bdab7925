import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { inEachCheckout, mainPathOf } from '../../lib/checkouts.js';
import { foldersUpToTop, readIfPresent } from '../core/places.js';
import { installedHooks, planHooks } from '../install/host-settings.js';
import type { Diagnosis } from '../install/service-health.js';
import { commonHooks, type Setup } from '../install/setup.js';
import { diagnoseTrust, HOW_TO_TRUST } from './trust.js';

function settingsFile(root: string | null): string {
  const folder = root === null ? process.env.CODEX_HOME || join(homedir(), '.codex') : join(root, '.codex');
  return resolve(folder, 'hooks.json');
}

const configBeside = (path: string): string => join(dirname(path), 'config.toml');

async function diagnose(files: string[], folder: string): Promise<Diagnosis[]> {
  const switchedOff = files
    .map(configBeside)
    .filter((path) => /^\s*(?:features\.|codex_)?hooks\s*=\s*false/m.test(readIfPresent(path) ?? ''))
    .map((path) => `${path} switches all hooks off.`);
  const unseen = foldersUpToTop(folder)
    .filter((here) => !existsSync(join(here, '.codex')) && installedHooks(settingsFile(mainPathOf(here))).length > 0)
    .map(
      (here) =>
        `it runs no project hook in a worktree without a .codex folder, such as ${here}. Run: proofgate init codex`,
    );
  const faults = [...switchedOff, ...unseen].map((fault): Diagnosis => ['wrong', fault]);
  return faults.length > 0 ? faults : diagnoseTrust(files, folder, configBeside(settingsFile(null)));
}

export const setup: Setup = {
  nextStep: HOW_TO_TRUST,
  settingsFile,
  // In a linked worktree it reads the main checkout's files, and only for the folders that have a `.codex` here.
  filesInForce: (folder) => [...foldersUpToTop(folder).map(mainPathOf), null].map(settingsFile),
  emptyFolders: (root) =>
    (root === mainPathOf(root) ? inEachCheckout(root).slice(1) : []).map((place) => join(place, '.codex')),
  hooks: (needs) => commonHooks(needs, 'Bash'),
  installed: installedHooks,
  plan: planHooks,
  diagnose,
};
