// The closed lists of words. This file imports nothing, so the hook and the dashboard can use it without the schemas.

export const ROLES = ['admin', 'operator', 'agent', 'viewer'] as const;

export const RESOLVED_STATES = ['approved', 'denied', 'expired', 'cancelled'] as const;
export const GATE_STATES = ['open', ...RESOLVED_STATES] as const;

/** The requirement kinds that our hooks send and our reviewer knows. Another harness may have its own. */
export type RequirementKind = 'command.execute' | 'file.read' | 'file.write' | 'network.fetch' | 'tool.call';

export const EVIDENCE_KINDS = [
  'fs.stat',
  'fs.list',
  'fs.read',
  'fs.glob',
  'fs.grep',
  'git.status',
  'git.branch',
  'git.remotes',
  'git.diff',
] as const;
export type EvidenceKind = (typeof EVIDENCE_KINDS)[number];

/** What the Stop hook does with a FLAG, and with a fault of its own. */
export const STOP_MODES = ['block', 'warn'] as const;
export const FAULT_MODES = ['allow', 'block'] as const;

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
  'weakened',
  'changed',
] as const;
export type Reason = (typeof REASONS)[number];

/** What a team's own probe can stand for. `run` is a live round-trip, and the entrypoint exercised. */
export const PROOFS = ['tests', 'lint', 'types', 'build', 'ci', 'run', 'stamp', 'page', 'click', 'media'] as const;
export type Proof = (typeof PROOFS)[number];
