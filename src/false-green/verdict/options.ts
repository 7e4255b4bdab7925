import type { Observed } from '../../contract/observed.js';
import type { Code, Domain, Policy, Proof } from '../../contract/vocabulary.js';
import type { ToolNames } from '../transcript/turn.js';

/** A command or a tool that the team accepts as a probe. Give one of `command` and `tool`. */
export interface TeamProbe {
  /** The command's first words, such as `./scripts/smoke.sh` or `make verify`. `*` matches within one word. */
  command?: string;
  /** A tool's name, such as `mcp__ci__run_suite`. `*` matches any characters. */
  tool?: string;
  proves: Proof[];
  /** Plain text that the output must hold for the probe to have passed. */
  passText?: string;
  /** Plain text that fails the probe wherever the output holds it. */
  failText?: string;
}

/** Plain words, in any language, that are a claim in this team. */
export interface TeamClaim {
  phrase: string;
  domain: Domain;
}

/** A team's own additions to the rules. Data only: a project's settings file holds it. */
export interface TeamRules {
  /** False where a merge deploys nothing, so that the merge itself earns "merged". */
  mergeIsDeploy?: boolean;
  /** The registered voice clones, in place of the default ones. */
  voices?: string[];
  probes?: TeamProbe[];
  claims?: TeamClaim[];
  /** Globs (`*`, `**`, `?`) of paths whose edits make no probe stale. One without a slash matches at any depth. */
  nonCodePaths?: string[];
  /** Codes that are never reported. */
  disabledCodes?: Code[];
  /** The team's own names for tools that run commands, edit files or only read. */
  tools?: ToolNames;
}

export interface JudgeOptions {
  policy?: Policy;
  /** Words to judge as the closing message, which the transcript may not hold yet. */
  claim?: string;
  rules?: TeamRules;
}

export interface TurnOptions extends JudgeOptions {
  /** `answered` judges the last turn in which the agent said something. */
  turn?: 'last' | 'answered';
  /** What the hooks saw of the workspace, and the checks that they ran. */
  observed?: Observed;
}
