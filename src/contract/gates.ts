import Type, { type Static } from 'typebox';
import { Basis } from './basis.js';
import { Duration, Nullable, Path, ShortText, Strict, Timestamp } from './common.js';
import { Review } from './reviews.js';
import { GATE_STATES } from './vocabulary.js';

const Requirement = Strict(
  { kind: ShortText, match: Type.String(), description: Type.Optional(Type.String()) },
  { title: 'Requirement' },
);

export const GateRequest = Strict(
  {
    toolName: ShortText,
    summary: Type.String(),
    command: Type.Optional(Type.String()),
    input: Type.Optional(Type.Unknown({ description: "The tool's whole input." })),
    workingDirectory: Type.Optional(Path),
    requirements: Type.Array(Requirement),
  },
  { title: 'GateRequest' },
);
export type GateRequest = Static<typeof GateRequest>;

export const Context = Type.Array(Strict({ role: ShortText, text: Type.String() }), {
  description: "Recent messages, on the sender's word alone. They go to adapters whole, and are not stored.",
});
export type Context = Static<typeof Context>;

export const NewGate = Strict(
  {
    toolExecutionId: ShortText,
    request: GateRequest,
    context: Type.Optional(Context),
    timeoutMs: Type.Optional(Duration),
  },
  { title: 'NewGate' },
);
export type NewGate = Static<typeof NewGate>;

export const GateState = Type.Enum(GATE_STATES);
export type GateState = Static<typeof GateState>;

export const Resolution = Type.Object(
  {
    source: Type.Enum(['human', 'classifier', 'rule', 'timeout', 'owner']),
    by: Type.String(),
    reason: Nullable(Type.String()),
    at: Timestamp,
  },
  { title: 'Resolution' },
);
export type Resolution = Static<typeof Resolution>;

export const Gate = Type.Object(
  {
    id: Type.String(),
    sessionId: Type.String(),
    state: GateState,
    needsHuman: Type.Boolean({ description: 'It is open, and no review can still approve it.' }),
    needsHumanReason: Nullable(Type.String()),
    resolution: Nullable(Resolution),
    request: GateRequest,
    basis: Basis,
    reviews: Type.Array(Review),
    createdAt: Timestamp,
    expiresAt: Timestamp,
  },
  { title: 'Gate' },
);
export type Gate = Static<typeof Gate>;

export const Answer = Strict(
  { action: Type.Enum(['approve', 'approve_always', 'deny']), reason: Type.Optional(Type.String({ maxLength: 2048 })) },
  { title: 'Answer' },
);
export type Answer = Static<typeof Answer>;

const subject = { toolName: Type.String(), summary: Type.String(), command: Type.Optional(Type.String()) };
/** What a gate was about, masked and cut short for logs and lists. */
export type Subject = Static<Type.TObject<typeof subject>>;

const ruleScope = {
  subjectDigest: Type.String(),
  profile: Type.String(),
  securityCeiling: Nullable(Type.String()),
  readRoot: Nullable(Type.String()),
  sidecar: Nullable(Type.String()),
  sessionId: Nullable(
    Type.String({ description: 'Set where there is no read root: the rule is for that session alone.' }),
  ),
};
export type RuleScope = Static<Type.TObject<typeof ruleScope>>;

export const Rule = Type.Object(
  {
    id: Type.String(),
    ...ruleScope,
    ...subject,
    gateId: Type.String(),
    createdBy: Type.String(),
    createdAt: Timestamp,
  },
  { title: 'Rule' },
);
export type Rule = Static<typeof Rule>;
