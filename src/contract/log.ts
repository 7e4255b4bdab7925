import Type, { type Static } from 'typebox';
import { Nullable, Timestamp } from './common.js';

export const EventType = Type.Enum([
  'gate.opened',
  'gate.needs_human',
  'gate.resolved',
  'gate.host_answered',
  'review.started',
  'review.evidence',
  'review.assessed',
  'review.ended',
  'session.created',
  'session.updated',
  'session.paused',
  'session.resumed',
  'session.ended',
  'rule.created',
  'rule.revoked',
  'verdict.passed',
  'verdict.flagged',
  'verdict.feedback',
  'verdict.deleted',
  'token.created',
  'token.rotated',
  'token.revoked',
  'registration.saved',
  'registration.deleted',
  'webhook.abandoned',
  'webhook.disabled',
  'registration.rotated',
]);
export type EventType = Static<typeof EventType>;

export const AuditEvent = Type.Object(
  {
    id: Type.Integer(),
    at: Timestamp,
    type: EventType,
    actor: Type.String(),
    sessionId: Nullable(Type.String()),
    gateId: Nullable(Type.String()),
    data: Type.Record(Type.String(), Type.Unknown()),
  },
  { title: 'AuditEvent' },
);
export type AuditEvent = Static<typeof AuditEvent>;

/** The actor of what the service does by itself. */
export const SERVICE = 'proofgate';
