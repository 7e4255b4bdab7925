import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { repositoryOf } from '../core/places.js';
import { readJsonFile } from '../install/files.js';
import { installedHooks, planHooks } from '../install/host-settings.js';
import { commonHooks, type Setup } from '../install/setup.js';

function settingsFile(root: string | null): string {
  if (root !== null) return join(root, '.claude', 'settings.local.json');
  return resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json');
}

export const setup: Setup = {
  nextStep: 'Start a new Claude Code session to use the hooks.',
  settingsFile,
  filesInForce: (folder) => [
    ...[folder, repositoryOf(folder) ?? folder].flatMap((root) => [
      settingsFile(root),
      join(root, '.claude', 'settings.json'),
    ]),
    settingsFile(null),
  ],
  hooks: commonHooks,
  installed: installedHooks,
  plan: planHooks,
  mergesCopies: true,
  diagnose: (files) =>
    files
      .filter((path) => readJsonFile(path).value.disableAllHooks === true)
      .map((path) => ['wrong', `${path} switches all hooks off.`]),
};
