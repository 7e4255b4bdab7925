// The arguments are plain data, and each call gets its own copy: nothing in them can answer a gate or write a rule.
import type { Static } from 'typebox';
import type * as calls from '../../contract/calls.js';

export type VerifierCall = calls.CallSubject;
export type AccessCall = Static<typeof calls.AccessCall>;
export type ContainmentCall = Static<typeof calls.ContainmentCall>;
export type ObservationCall = Static<typeof calls.ObservationCall>;
export type ContainmentPolicy = ContainmentCall['policy'];
export type AccessReply = Static<typeof calls.AccessReply>;
export type VerifierReply = Static<typeof calls.VerifierReply>;

type Verifier<Call, Reply> = (call: Call, signal: AbortSignal) => Reply | Promise<Reply>;

/** A verifier module's default export is one of these three. */
export type AccessVerifier = Verifier<AccessCall, AccessReply>;
export type ContainmentVerifier = Verifier<ContainmentCall, VerifierReply>;
export type ObservationVerifier = Verifier<ObservationCall, VerifierReply>;
