import type { Context, GateRequest } from './gates.js';
import type { AdapterDefinition } from './registrations.js';
import type { Assessment, EvidenceQuery, Observation, Usage } from './reviews.js';
import type { EvidenceKind } from './vocabulary.js';

/** What an adapter that runs inside the service is given. Nothing in it can answer a gate. */
export interface BuiltinCall {
  definition: AdapterDefinition;
  request: GateRequest;
  context: Context;
  readRoot: string | null;
  /** The evidence kinds that it may ask for. */
  kinds: EvidenceKind[];
  ask: (query: EvidenceQuery) => Promise<{ result: unknown; truncated: boolean; observations: Observation[] }>;
  /** Aborts at `deadlineAt`, and when the gate is resolved first. */
  signal: AbortSignal;
  deadlineAt: number;
  /**
   * Adds to the review's usage, even once it has ended, and gives the adapter's tokens for the UTC day on which the
   * review began. Negative amounts correct an estimate.
   */
  meter: (usage: Usage) => Promise<number>;
}

/** A `failure` ends the review as `failed`, with that reason. */
export type BuiltinAdapter = (call: BuiltinCall) => Promise<Omit<Assessment, 'basis'> | { failure: string }>;
