import Type, { type Static } from 'typebox';
import { Described, Name, Nullable, Path, ShortText, Strict, Timestamp } from './common.js';
import { origin, statedOrigin } from './origins.js';

export const ContextRevision = Type.Union([Type.String({ maxLength: 256 }), Type.Integer()], {
  description: "The harness's own mark of the conversation's state. Reviews that began under another cannot approve.",
});
export type ContextRevision = Static<typeof ContextRevision>;

export const Labels = Type.Union(
  [
    Type.Unsafe<Record<string, string>>(
      // Not a Record, whose pattern for keys leaves the value of a key with a line separator unchecked.
      Type.Object(
        {},
        { additionalProperties: Type.String({ maxLength: 256 }), maxProperties: 32, propertyNames: ShortText },
      ),
    ),
    Type.Array(ShortText, { maxItems: 32 }),
  ],
  {
    title: 'Labels',
    description: 'Keys with values, or plain tags. Lists filter by `label=key`, `label=key=value` or a tag.',
  },
);
export type Labels = Static<typeof Labels>;

export const NewSession = Strict(
  {
    profile: Name,
    readRoot: Type.Optional(Path),
    sidecar: Type.Optional(Name),
    relay: Type.Optional(
      Type.Boolean({ description: "`readRoot` is on the caller's machine, and the caller serves its evidence." }),
    ),
    key: Described(
      ShortText,
      'While a session with the same token, key, profile and read root lives, it is given again.',
    ),
    ...statedOrigin,
    contextRevision: Type.Optional(ContextRevision),
    labels: Type.Optional(Labels),
  },
  { title: 'NewSession' },
);
export type NewSession = Static<typeof NewSession>;

export const Session = Type.Object(
  {
    id: Type.String(),
    state: Type.Enum(['live', 'ended']),
    profile: Type.String(),
    readRoot: Nullable(Type.String()),
    sidecar: Nullable(Type.String()),
    relay: Type.Boolean(),
    ...origin,
    contextRevision: ContextRevision,
    labels: Labels,
    openGates: Type.Integer(),
    paused: Type.Boolean({ description: 'The circuit breaker has paused its reviews.' }),
    pausedUntil: Nullable(Timestamp),
    createdAt: Timestamp,
    lastActiveAt: Timestamp,
    endedAt: Nullable(Timestamp),
  },
  { title: 'Session' },
);
export type Session = Static<typeof Session>;
