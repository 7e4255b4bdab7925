import Type, { type Static } from 'typebox';
import { Basis } from './basis.js';
import { Duration, Nullable, Path, ShortText, Strict, Timestamp } from './common.js';
import { origin } from './origins.js';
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

export const Source = Type.Enum(['human', 'classifier', 'rule', 'timeout', 'owner']);

export const HostAnswer = Type.Enum(['allowed', 'refused'], {
  description: "What the host did with the call after its own prompt, whatever the gate's state.",
});
export type HostAnswer = Static<typeof HostAnswer>;

export const Resolution = Type.Object(
  {
    source: Source,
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
    profile: Type.String(),
    ...origin,
    readRoot: Nullable(Type.String()),
    relay: Type.Boolean({ description: "Its evidence comes from the caller's own machine." }),
    state: GateState,
    needsHuman: Type.Boolean({ description: 'It is open, and no review can still approve it.' }),
    needsHumanReason: Nullable(Type.String()),
    humanReason: Nullable(Type.String({ description: 'Why it needed a human. It stays once the gate is resolved.' })),
    held: Type.Boolean({ description: "One of its profile's rules keeps it for a human." }),
    pausedUntil: Nullable(
      Type.String({ ...Timestamp, description: "It opened while its session's reviews were paused." }),
    ),
    resolution: Nullable(Resolution),
    ruleId: Nullable(Type.String({ description: 'The stored rule that approved it, or that its answer made.' })),
    hostAnswer: Nullable(HostAnswer),
    targets: Type.Array(Type.String(), { description: 'The files that it writes, as observed when it opened.' }),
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

export const AnsweredGate = Type.Object(
  {
    ...Gate.properties,
    alsoApproved: Type.Optional(
      Type.Array(Type.String(), {
        description: 'After `approve_always`, the other open gates that its rule approved.',
      }),
    ),
  },
  { title: 'AnsweredGate' },
);
export type AnsweredGate = Static<typeof AnsweredGate>;

export const Cancellation = Strict({ reason: Answer.properties.reason, host: Type.Optional(HostAnswer) });
export type Cancellation = Static<typeof Cancellation>;

const subject = { toolName: Type.String(), summary: Type.String(), command: Type.Optional(Type.String()) };
/** What a gate was about, masked and cut short for logs and lists. */
export type Subject = Static<Type.TObject<typeof subject>>;

const ruleScope = {
  subjectDigest: Type.String(),
  profile: Type.String(),
  securityCeiling: Nullable(Type.String()),
  readRoot: Nullable(Type.String()),
  sidecar: Nullable(Type.String()),
  relay: Type.Optional(Type.String({ description: 'Set where the read root is on a machine of this token.' })),
  sessionId: Nullable(
    Type.String({ description: 'Set where there is no read root: the rule is for that session alone.' }),
  ),
};
export type RuleScope = Static<Type.TObject<typeof ruleScope>>;

const ruleDetails = {
  targets: Type.Array(Type.String(), { description: 'The files, URLs or tools of its call, masked; the first 20.' }),
  workingDirectory: Nullable(Type.String()),
  project: origin.project,
};
export type RuleDetails = Static<Type.TObject<typeof ruleDetails>>;

export const Rule = Type.Object(
  {
    id: Type.String(),
    ...ruleScope,
    ...subject,
    ...ruleDetails,
    gateId: Type.String(),
    createdBy: Type.String(),
    createdAt: Timestamp,
  },
  { title: 'Rule' },
);
export type Rule = Static<typeof Rule>;
