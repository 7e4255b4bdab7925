import Type, { type Static } from 'typebox';
import { Nullable, ShortText, Strict } from './common.js';

// The sidecar's calls, turned round: the machine that has the files asks the service for them, one at a time.

export const Refusal = Type.Object({
  code: Type.Enum(['invalid_evidence_request', 'access_refused', 'containment_refused', 'evidence_failed']),
  detail: Type.String({ maxLength: 2000 }),
});

const RelayAnswer = Strict(
  { id: ShortText, reply: Type.Optional(Type.Unknown()), refusal: Type.Optional(Refusal) },
  { description: 'The answer to the call that the last poll gave.' },
);
export type RelayAnswer = Static<typeof RelayAnswer>;

export const RelayPoll = Strict(
  {
    toolExecutionId: ShortText,
    answer: Type.Optional(RelayAnswer),
    waitMs: Type.Optional(Type.Integer({ minimum: 0, maximum: 25_000, description: 'How long to wait for a call.' })),
  },
  { title: 'RelayPoll' },
);
export type RelayPoll = Static<typeof RelayPoll>;

const RelayCall = Type.Object({
  id: Type.String(),
  operation: Type.String(),
  body: Type.Record(Type.String(), Type.Unknown()),
});
export type RelayCall = Static<typeof RelayCall>;

export const RelayReply = Type.Object({ call: Nullable(RelayCall) }, { title: 'RelayReply' });
export type RelayReply = Static<typeof RelayReply>;
