import { readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { FAULT_MODES, POLICIES, type Policy, STOP_MODES } from '../../contract/vocabulary.js';
import type { TeamRules } from '../verdict/options.js';
import { checkRules } from './rules.js';
import { objectOf, oneOf, wholeNumber } from './shapes.js';

export const SETTINGS_FILE = '.proofgate.json';

const MAX_BYTES = 1024 * 1024;

/** What the Stop hook does with a verdict. */
export interface StopSettings {
  mode?: (typeof STOP_MODES)[number];
  maxBlocks?: number;
  onError?: (typeof FAULT_MODES)[number];
}

/** The agent can write to its own project, so nothing here may hold code or bear on an approval. */
export interface ProjectSettings {
  /** The file that they came from, if there is one. */
  path?: string;
  policy?: Policy;
  rules?: TeamRules;
  stop: StopSettings;
}

export class SettingsError extends Error {
  override readonly name = 'SettingsError';
}

const checkSettings = objectOf<Omit<ProjectSettings, 'path'>>({
  policy: oneOf(POLICIES),
  rules: checkRules,
  stop: objectOf<StopSettings>({
    mode: oneOf(STOP_MODES),
    maxBlocks: wholeNumber(0, 100),
    onError: oneOf(FAULT_MODES),
  }),
});

/** The settings of the nearest file in `folder` or above it. Files further up are not merged in. */
export function readProjectSettings(folder: string): ProjectSettings {
  for (let here = resolve(folder); ; here = dirname(here)) {
    const path = join(here, SETTINGS_FILE);
    const value = readJson(path);
    if (value !== undefined) {
      const fault = checkSettings(value, '');
      if (fault) throw new SettingsError(`${path}: ${fault}.`);
      return { stop: {}, ...(value as Partial<ProjectSettings>), path };
    }
    if (dirname(here) === here) return { stop: {} };
  }
}

function readJson(path: string): unknown {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile() || stats.size > MAX_BYTES) throw new Error('it must be a regular file of at most 1 MiB');
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined;
    const cause = error instanceof SyntaxError ? 'is not valid JSON' : 'cannot be read';
    throw new SettingsError(`${path} ${cause}: ${(error as Error).message}.`);
  }
}
