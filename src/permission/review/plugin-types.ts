// The arguments are plain data, and each call gets its own copy: nothing in them can answer a gate or write a rule.

export interface VerifierCall {
  reviewId: string;
  session: { id: string; readRoot: string | null; labels: Record<string, string> | string[] };
}

export interface ContainmentPolicy {
  readRoot: string | null;
  securityCeiling: string | null;
}

export interface AccessCall extends VerifierCall {
  /** The evidence kind, and the resolved path. */
  requirement: { kind: string; match: string };
}

export interface ContainmentCall extends VerifierCall {
  policy: ContainmentPolicy;
  request: { kind: string; args: Record<string, unknown> };
}

export interface ObservationCall extends VerifierCall {
  policy: ContainmentPolicy;
  observations: { target: string; token: string }[];
}

export interface AccessReply {
  access: 'deny' | 'gated' | 'allow';
}

export interface VerifierReply {
  ok: boolean;
  reason?: string;
}

type Verifier<Call, Reply> = (call: Call, signal: AbortSignal) => Reply | Promise<Reply>;

/** A verifier module's default export is one of these three. */
export type AccessVerifier = Verifier<AccessCall, AccessReply>;
export type ContainmentVerifier = Verifier<ContainmentCall, VerifierReply>;
export type ObservationVerifier = Verifier<ObservationCall, VerifierReply>;
