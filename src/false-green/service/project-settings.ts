import { isAbsolute } from 'node:path';
import type { ProjectDefinition } from '../../contract/registrations.js';
import type { Verdict } from '../../contract/verdicts.js';
import { findRegistration } from '../../store/registrations.js';
import type { Store } from '../../store/store.js';
import { checkRules } from '../settings/rules.js';
import { readProjectSettings, SETTINGS_FILE, SettingsError } from '../settings/settings.js';
import type { JudgeOptions, TurnOptions } from '../verdict/options.js';
import type { Judge } from './judge.js';
import type { Transcript } from './task.js';

interface ChosenSettings extends Pick<JudgeOptions, 'policy' | 'rules'> {
  /** A file, or a registered project; undefined where there are none. */
  source?: string;
  warning?: string;
}

/** The verdict settings of each project. They are read for every verdict, so a change counts at once. */
export class Projects {
  readonly #lastGood = new Map<string, ChosenSettings>();

  constructor(
    private readonly store: Store,
    private readonly judges: Judge,
    /** The folder whose settings are for every other project. */
    private readonly defaultFolder: string | undefined,
  ) {
    if (defaultFolder !== undefined) this.#inFolder(defaultFolder);
  }

  /** Judges by a project's settings, and says so in the verdict. A policy that the caller gives beats theirs. */
  async judge(project: string | undefined, transcript: Transcript, options: TurnOptions): Promise<Verdict> {
    const { source, policy, rules, warning } = await this.#settingsOf(project);
    const { claim, turn } = options;
    const verdict = await this.judges.judge(transcript, { claim, turn, policy: options.policy ?? policy, rules });
    if (warning !== undefined) verdict.warnings.push(warning);
    if (source !== undefined) verdict.settings = { source, rules: rules && { ...rules } };
    return verdict;
  }

  async #settingsOf(project: string | undefined): Promise<ChosenSettings> {
    const registered = project ? await findRegistration(this.store.read, 'project', project) : undefined;
    const { folder, policy, rules } = registered?.definition ?? { folder: this.defaultFolder };
    if (folder !== undefined) return this.#inFolder(folder);
    return registered ? { source: `project ${project}`, policy, rules } : {};
  }

  /** A file that is half written, or has a typo, must not stop every verdict. */
  #inFolder(folder: string): ChosenSettings {
    try {
      const { path: source, policy, rules } = readProjectSettings(folder);
      this.#lastGood.set(folder, { source, policy, rules });
      return { source, policy, rules };
    } catch (error) {
      if (!(error instanceof SettingsError)) throw error;
      const last = this.#lastGood.get(folder);
      return { ...last, warning: `${error.message} ${last ? 'Its last valid settings' : 'The defaults'} were used.` };
    }
  }
}

/** Why a project's definition cannot be used, or undefined. */
export function projectFault({ policy, rules, folder }: ProjectDefinition): string | undefined {
  if (folder === undefined) {
    const fault = rules && checkRules(rules, 'rules');
    return fault && `${fault}.`;
  }
  if (policy ?? rules) return `Give folder, or policy and rules: a folder's come from its ${SETTINGS_FILE}.`;
  if (!isAbsolute(folder)) return 'folder must be an absolute path.';
  try {
    return readProjectSettings(folder).path === undefined ? `folder has no ${SETTINGS_FILE}.` : undefined;
  } catch (error) {
    if (error instanceof SettingsError) return error.message;
    throw error;
  }
}
