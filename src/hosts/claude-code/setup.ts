import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { checkoutOf, mainCheckoutOf } from '../../lib/checkouts.js';
import { disablingFiles, installedHooks, planHooks } from '../install/host-settings.js';
import { commonHooks, type Setup } from '../install/setup.js';

const SHELLS = 'Bash|PowerShell';

function settingsFile(root: string | null): string {
  if (root !== null) return join(root, '.claude', 'settings.local.json');
  return resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json');
}

export const setup: Setup = {
  nextStep: 'Start a new Claude Code session to use the hooks.',
  settingsFile,
  // It reads the folder that it starts in, and the personal file at the top of the main checkout.
  filesInForce: (folder) => [
    settingsFile(folder),
    join(folder, '.claude', 'settings.json'),
    settingsFile(mainCheckoutOf(checkoutOf(folder) ?? folder)),
    settingsFile(null),
  ],
  hooks: (needs) => [
    ...commonHooks(needs, SHELLS),
    { kind: 'after-call', event: 'PostToolUseFailure', matcher: SHELLS },
  ],
  installed: installedHooks,
  plan: planHooks,
  mergesCopies: true,
  diagnose: disablingFiles,
};
