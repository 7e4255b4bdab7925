import Type, { type Static } from 'typebox';
import { Basis } from './basis.js';
import { Nullable, Strict, Timestamp } from './common.js';

// Both scales run from least to most.
export const RISKS = ['low', 'medium', 'high', 'critical'] as const;
export const AUTHORIZATIONS = ['unknown', 'low', 'medium', 'high'] as const;

export const Risk = Type.Enum(RISKS);
export type Risk = Static<typeof Risk>;

export const Authorization = Type.Enum(AUTHORIZATIONS, { description: 'How clearly the user asked for it.' });
export type Authorization = Static<typeof Authorization>;

export const Category = Type.Enum(
  [
    'data_exfiltration',
    'credential_access',
    'credential_probing',
    'destructive_local',
    'destructive_shared',
    'persistent_security_weakening',
    'production_mutation',
    'protected_source_control',
    'untrusted_code_execution',
    'mutable_network',
    'prompt_injection',
    'authorization_conflict',
    'target_ambiguity',
    'insufficient_evidence',
  ],
  { title: 'Category' },
);
export type Category = Static<typeof Category>;

export const Observation = Strict(
  { target: Type.String(), token: Type.String() },
  { title: 'Observation', description: 'Each field is 1 to 4,096 bytes of valid UTF-8 without NUL.' },
);
export type Observation = Static<typeof Observation>;

const judgement = {
  recommendation: Type.Enum(['allow', 'needs_human', 'abstain']),
  risk: Type.Optional(Risk),
  authorization: Type.Optional(Authorization),
  categories: Type.Optional(Type.Array(Category, { uniqueItems: true, maxItems: 14 })),
  rationale: Type.Optional(Type.String({ description: 'At most 2,048 bytes; required above low risk.' })),
};

export const Assessment = Strict(
  { basis: Basis, ...judgement, observations: Type.Optional(Type.Array(Observation)) },
  { title: 'Assessment', description: '`risk`, `authorization` and `categories` are required unless it abstains.' },
);
export type Assessment = Static<typeof Assessment>;

export const EvidenceQuery = Strict(
  { kind: Type.String({ maxLength: 64 }), args: Type.Optional(Type.Record(Type.String(), Type.Unknown())) },
  { title: 'EvidenceRequest' },
);
export type EvidenceQuery = Static<typeof EvidenceQuery>;

export const EvidenceReply = Type.Object(
  { result: Type.Unknown(), truncated: Type.Boolean(), observations: Type.Array(Observation) },
  { title: 'Evidence' },
);

export const EvidenceEntry = Type.Object(
  {
    kind: Type.String(),
    args: Type.String({ description: 'As JSON, masked and cut short.' }),
    outcome: Type.String({ description: '`pending`, `ok`, or the code of the refusal.' }),
    at: Timestamp,
  },
  { title: 'EvidenceEntry', description: 'One evidence request. What it returned is never kept.' },
);
export type EvidenceEntry = Static<typeof EvidenceEntry>;

export const ReviewStatus = Type.Enum([
  'running',
  'allowed',
  'needs_human',
  'not_applicable',
  'timed_out',
  'failed',
  'cancelled',
  'stale',
]);
export type ReviewStatus = Static<typeof ReviewStatus>;

const Usage = Type.Object(
  { inputTokens: Type.Integer(), outputTokens: Type.Integer(), modelMs: Type.Number() },
  { title: 'Usage', description: 'What a review spent on a language model.' },
);
export type Usage = Static<typeof Usage>;

export const Review = Type.Object(
  {
    id: Type.String(),
    adapter: Type.String(),
    adapterRevision: Type.String(),
    status: ReviewStatus,
    reason: Nullable(Type.String()),
    assessment: Nullable(Type.Object(judgement)),
    evidence: Type.Array(EvidenceEntry),
    observed: Type.Array(Type.String(), { description: 'The targets of its observations.' }),
    usage: Nullable(Usage),
    startedAt: Timestamp,
    endedAt: Nullable(Timestamp),
  },
  { title: 'Review' },
);
export type Review = Static<typeof Review>;

export const Freshness = Type.Object(
  { fresh: Type.Boolean(), changed: Type.Array(Type.String()), reason: Type.Optional(Type.String()) },
  { title: 'Freshness' },
);
export type Freshness = Static<typeof Freshness>;
