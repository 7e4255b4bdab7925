import type { NewGate } from '../../contract/gates.js';
import { GATE_PREFIX, type GateRecord, type StampedFile } from '../../store/gates.js';
import { newId } from '../../store/ids.js';
import type { Profile } from '../../store/opening.js';
import type { RuleRecord } from '../../store/rules.js';
import type { SessionRecord } from '../../store/sessions.js';
import { basisOf } from './basis.js';
import type { Opening } from './context.js';
import type { Bid } from './resolve.js';
import { restrictionOn } from './restrictions/index.js';
import { matchingRule } from './rules.js';

// What a gate starts as. Nothing here reads the store, so that opening one can do all its reads at once.

interface GateParts {
  session: SessionRecord;
  profile: Profile | undefined;
  body: NewGate;
  bodyDigest: string;
  subjectDigest: string;
  targets: StampedFile[];
  now: number;
  defaultTimeoutMs: number;
}

export function newGate(parts: GateParts): GateRecord {
  const { session, profile, body, bodyDigest, subjectDigest, targets, now, defaultTimeoutMs } = parts;
  const { toolExecutionId, request } = body;
  const { tokenId, project, host, reporter, readRoot, relay, contextEpoch, pausedUntil } = session;
  const id = newId(GATE_PREFIX, now);
  return {
    id,
    sessionId: session.id,
    tokenId,
    profile: session.profile,
    project,
    host,
    reporter,
    readRoot,
    relay,
    toolExecutionId,
    bodyDigest,
    state: 'open',
    humanReason: null,
    held: false,
    pausedUntil: pausedUntil !== null && now < pausedUntil ? pausedUntil : null,
    contextEpoch,
    createdAt: now,
    expiresAt: now + (body.timeoutMs ?? profile?.definition.gateTimeoutMs ?? defaultTimeoutMs),
    resolution: null,
    ruleId: null,
    hostAnswer: null,
    targets,
    basis: basisOf({ id, toolExecutionId }, subjectDigest, session, profile),
    request,
  };
}

/** What rules make of a new gate, before any review: the profile's `deny`, then its `hold`, then a stored rule. */
export function rulingOn(
  { gate, session, profile }: Pick<Opening, 'gate' | 'session' | 'profile'>,
  candidates: RuleRecord[],
): { bid: Bid } | { humanReason: string; held: true } | undefined {
  if (!profile) return undefined;
  const restricted = restrictionOn(profile.definition, gate.request, gate.readRoot);
  if (restricted?.effect === 'hold') return { humanReason: `Held by a rule: ${restricted.reason}`, held: true };
  if (restricted) return { bid: { source: 'rule', denial: restricted.reason } };
  const rule = matchingRule(candidates, gate, session);
  return rule && { bid: { source: 'rule', ruleId: rule.id } };
}
