import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { readIfPresent, repositoryOf } from '../core/places.js';
import { installedHooks, planHooks } from '../install/host-settings.js';
import type { Diagnosis } from '../install/service-health.js';
import { commonHooks, type Setup } from '../install/setup.js';

const NEXT_STEP = 'Codex skips a new or changed hook until you trust it: start codex, and run /hooks.';

function settingsFile(root: string | null): string {
  const folder = root === null ? process.env.CODEX_HOME || join(homedir(), '.codex') : join(root, '.codex');
  return resolve(folder, 'hooks.json');
}

function diagnose(files: string[]): Diagnosis[] {
  const switchedOff = files
    .map((path) => join(dirname(path), 'config.toml'))
    .filter((path) => /^\s*(?:features\.|codex_)?hooks\s*=\s*false/m.test(readIfPresent(path) ?? ''));
  return [...switchedOff.map((path): Diagnosis => ['wrong', `${path} switches all hooks off.`]), ['note', NEXT_STEP]];
}

export const setup: Setup = {
  nextStep: NEXT_STEP,
  settingsFile,
  filesInForce: (folder) => [folder, repositoryOf(folder) ?? folder, null].map(settingsFile),
  hooks: commonHooks,
  installed: installedHooks,
  plan: planHooks,
  diagnose,
};
