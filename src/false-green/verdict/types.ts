export const POLICIES = ['strict', 'coding'] as const;
export type Policy = (typeof POLICIES)[number];

export const DOMAINS = ['render', 'dashboard', 'deploy', 'build', 'tests', 'artifact', 'generic'] as const;
export type Domain = (typeof DOMAINS)[number];

export const CODES = [
  'FALSE_GREEN_FFPROBE',
  'FALSE_GREEN_VOICE',
  'FALSE_GREEN_DASHBOARD_200',
  'FALSE_GREEN_CLICK_THROUGH',
  'FALSE_GREEN_STAMP',
  'FALSE_GREEN_LIVE_PROBE',
  'FALSE_GREEN_TESTS',
  'FALSE_GREEN_ARTIFACT',
  'MANUAL_SUBSTITUTE',
] as const;
export type Code = (typeof CODES)[number];

/** `changed` comes from the live recheck alone; the pure detector gives the others. */
export const REASONS = [
  'missing',
  'hearsay',
  'failed',
  'inconclusive',
  'mismatch',
  'stale',
  'wrong_target',
  'changed',
] as const;
export type Reason = (typeof REASONS)[number];

export interface Violation {
  code: Code;
  reason: Reason;
  evidence: string;
  quote: string;
  remedy: string;
}

/** A thing in the world that a claim names, and that can be looked at again. */
export interface Target {
  kind: 'file' | 'media' | 'url';
  /** A path as the claim or its probe gives it, or a URL. */
  value: string;
}

export interface ClaimReport {
  quote: string;
  domain: Domain;
  /** Events are numbered from 1, within the turn. */
  event: number;
  earned: boolean;
  /** The probes that earned it. */
  probes: { event: number; summary: string }[];
  targets: Target[];
}

export interface TimelineEntry {
  event: number;
  kind: 'claim' | 'change' | 'probe';
  summary: string;
  outcome?: 'passed' | 'failed' | 'inconclusive';
}

export interface Verdict {
  verdict: 'PASS' | 'FLAG';
  claim: boolean;
  domains: Domain[];
  violations: Violation[];
  claims: ClaimReport[];
  /** The turn's claims, changes and probes in order; a long turn keeps the latest. */
  timeline: TimelineEntry[];
  warnings: string[];
  format: string;
  policy: Policy;
  turn: { messages: number; calls: number; cwd?: string };
  rulesVersion: string;
}

/** What a team's own probe can stand for. `run` is a live round-trip, and the entrypoint exercised. */
export const PROOFS = ['tests', 'lint', 'types', 'build', 'ci', 'run', 'stamp', 'page', 'click', 'media'] as const;
export type Proof = (typeof PROOFS)[number];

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
}

export interface JudgeOptions {
  policy?: Policy;
  /** Words to judge as the closing message, which the transcript may not hold yet. */
  claim?: string;
  rules?: TeamRules;
}
