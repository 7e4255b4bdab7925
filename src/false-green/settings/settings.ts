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

export interface SettingsFile {
  path: string;
  text: string;
}

/** The settings of the nearest file in `folder` or above it. Files further up are not merged in. */
export function readProjectSettings(folder: string): ProjectSettings {
  return settingsOf(findSettingsFile(folder));
}

export function settingsOf(file: SettingsFile | undefined): ProjectSettings {
  if (!file) return { stop: {} };
  const { path, text } = file;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new SettingsError(`${path} is not valid JSON: ${(error as Error).message}.`);
  }
  const fault = checkSettings(value, '');
  if (fault) throw new SettingsError(`${path}: ${fault}.`);
  return { stop: {}, ...(value as Partial<ProjectSettings>), path };
}

export function findSettingsFile(folder: string): SettingsFile | undefined {
  for (let here = resolve(folder); ; here = dirname(here)) {
    const file = settingsFileIn(here);
    if (file || dirname(here) === here) return file;
  }
}

export function settingsFileIn(folder: string): SettingsFile | undefined {
  const path = join(folder, SETTINGS_FILE);
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile() || stats.size > MAX_BYTES) throw new Error('it must be a regular file of at most 1 MiB');
    return { path, text: new TextDecoder().decode(readFileSync(path)) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined;
    throw new SettingsError(`${path} cannot be read: ${(error as Error).message}.`);
  }
}
