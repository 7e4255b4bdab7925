import Type, { type Static } from 'typebox';
import { CODES, DOMAINS, POLICIES, REASONS } from '../false-green/verdict/types.js';
import { Nullable, Timestamp } from './common.js';

export const Code = Type.Enum(CODES, { title: 'Code' });
export const Outcome = Type.Enum(['PASS', 'FLAG']);
export const Policy = Type.Enum(POLICIES);

const Domain = Type.Enum(DOMAINS, { title: 'Domain' });
const TargetKind = Type.Enum(['file', 'media', 'url']);

const Violation = Type.Object(
  { code: Code, reason: Type.Enum(REASONS), evidence: Type.String(), quote: Type.String(), remedy: Type.String() },
  { title: 'Violation' },
);

const Claim = Type.Object(
  {
    quote: Type.String(),
    domain: Domain,
    event: Type.Integer(),
    earned: Type.Boolean(),
    probes: Type.Array(Type.Object({ event: Type.Integer(), summary: Type.String() })),
    targets: Type.Array(Type.Object({ kind: TargetKind, value: Type.String() })),
  },
  { title: 'Claim' },
);

const TimelineEntry = Type.Object(
  {
    event: Type.Integer(),
    kind: Type.Enum(['claim', 'change', 'probe']),
    summary: Type.String(),
    outcome: Type.Optional(Type.Enum(['passed', 'failed', 'inconclusive'])),
  },
  { title: 'TimelineEntry' },
);

const Recheck = Type.Object(
  {
    target: Type.String(),
    kind: TargetKind,
    status: Type.Enum(['confirmed', 'changed', 'not_rechecked']),
    detail: Type.String(),
  },
  { title: 'Recheck' },
);

const verdict = {
  verdict: Outcome,
  claim: Type.Boolean(),
  domains: Type.Array(Domain),
  violations: Type.Array(Violation),
  claims: Type.Array(Claim),
  timeline: Type.Array(TimelineEntry),
  warnings: Type.Array(Type.String()),
  format: Type.String(),
  policy: Policy,
  turn: Type.Object({ messages: Type.Integer(), calls: Type.Integer(), cwd: Type.Optional(Type.String()) }),
  rulesVersion: Type.String(),
  recheck: Type.Optional(Type.Array(Recheck)),
};

export const VerdictBody = Type.Object(verdict, { title: 'VerdictBody' });
export type VerdictBody = Static<typeof VerdictBody>;

export const VerdictReply = Type.Object(
  { ...verdict, id: Type.Optional(Type.String({ description: 'Present when the verdict was stored.' })) },
  { title: 'Verdict' },
);

export const StoredVerdict = Type.Object(
  { id: Type.String(), session: Nullable(Type.String()), postedBy: Type.String(), createdAt: Timestamp, ...verdict },
  { title: 'StoredVerdict' },
);
export type StoredVerdict = Static<typeof StoredVerdict>;
