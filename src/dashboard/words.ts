import type { Gate, GateState } from '../contract/gates.js';
import type { ReviewStatus } from '../contract/reviews.js';
import type { Code, Reason } from '../contract/vocabulary.js';

export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'plain';
export interface Label {
  text: string;
  tone: Tone;
}

export const GATE_STATES: Record<GateState, Label> = {
  open: { text: 'Open', tone: 'info' },
  approved: { text: 'Approved', tone: 'good' },
  denied: { text: 'Denied', tone: 'bad' },
  expired: { text: 'Expired', tone: 'warn' },
  cancelled: { text: 'Cancelled', tone: 'plain' },
};

/** None is `bad`: a review cannot deny, and must never look as though it had. */
export const REVIEW_STATUSES: Record<ReviewStatus, Label> = {
  running: { text: 'Reviewing', tone: 'info' },
  allowed: { text: 'Allowed', tone: 'good' },
  needs_human: { text: 'Needs a human', tone: 'warn' },
  not_applicable: { text: 'Not applicable', tone: 'plain' },
  timed_out: { text: 'Timed out', tone: 'warn' },
  failed: { text: 'Could not review', tone: 'warn' },
  cancelled: { text: 'Cancelled', tone: 'plain' },
  stale: { text: 'Stale evidence', tone: 'warn' },
};

export const CODE_NAMES: Record<Code, string> = {
  FALSE_GREEN_TESTS: 'Tests',
  FALSE_GREEN_LIVE_PROBE: 'Live probe',
  FALSE_GREEN_ARTIFACT: 'Artifact',
  FALSE_GREEN_STAMP: 'Build stamp',
  FALSE_GREEN_DASHBOARD_200: 'Page served',
  FALSE_GREEN_CLICK_THROUGH: 'Click-through',
  FALSE_GREEN_FFPROBE: 'Media probe',
  FALSE_GREEN_VOICE: 'Voice',
  MANUAL_SUBSTITUTE: 'Manual check',
};

export const REASON_NAMES: Record<Reason, string> = {
  missing: 'No probe',
  hearsay: 'Hearsay',
  failed: 'Probe failed',
  inconclusive: 'Inconclusive',
  mismatch: 'Mismatch',
  stale: 'Stale',
  wrong_target: 'Wrong target',
  weakened: 'Test weakened',
  changed: 'Changed since',
};

export function stateOf(gate: Gate): Label {
  if (gate.state !== 'open') return GATE_STATES[gate.state];
  return REVIEW_STATUSES[gate.needsHuman ? 'needs_human' : 'running'];
}

export interface Origin {
  project: string | null;
  host: string | null;
  reporter: string;
}

export function agentOf({ host, reporter }: Origin): string {
  return host ? `${host} (${reporter})` : reporter;
}

export function originOf(origin: Origin): string {
  return [origin.project, agentOf(origin)].filter(Boolean).join(' · ');
}

export function share(part: number, whole: number): string {
  return whole === 0 ? '–' : (part / whole).toLocaleString([], { style: 'percent' });
}

export function titleOf({ request }: Gate): string {
  return request.summary.trim() || request.toolName;
}

/** Why an open gate waits. */
export function causeOf({ reviews, needsHuman, needsHumanReason }: Gate): string {
  if (!needsHuman) return 'A review may still approve it. You need not wait.';
  const objection = reviews.find(({ assessment }) => assessment?.recommendation === 'needs_human')?.assessment;
  if (objection?.rationale) return `Risk ${objection.risk}. ${objection.rationale}`;
  return needsHumanReason ?? '';
}

export function resolverOf({ resolution, state }: Gate): string {
  if (!resolution || resolution.source === 'timeout') return '';
  if (resolution.source === 'rule') return state === 'denied' ? "the profile's rule" : 'a stored rule';
  return resolution.source === 'classifier' ? `${resolution.by} (review)` : resolution.by;
}

export function outcomeOf(gate: Gate, lost = false): string {
  if (gate.state === 'cancelled' && gate.hostAnswer)
    return `${gate.hostAnswer === 'allowed' ? 'Allowed' : 'Refused'} at the agent's own prompt`;
  const by = gate.state === 'expired' ? 'with no answer' : `by ${resolverOf(gate)}`;
  return lost ? `Too late: already ${gate.state} ${by}` : `${GATE_STATES[gate.state].text} ${by}`;
}

export function spaced(name: string): string {
  return name.replaceAll('_', ' ');
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;
}

/** An id starts with its time, so it is the end that tells two apart. */
export function shortId(id: string): string {
  return id.slice(-8);
}

const UNITS = [
  [86_400_000, 'd'],
  [3_600_000, 'h'],
  [60_000, 'min'],
  [1000, 's'],
] as const;

export function duration(ms: number): string {
  const [size, unit] = UNITS.find(([least]) => ms >= least) ?? [1, 'ms'];
  return `${Math.floor(ms / size)} ${unit}`;
}

export function countdown(ms: number): string {
  if (ms >= 3_600_000) return duration(ms);
  const seconds = Math.max(0, Math.floor(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
