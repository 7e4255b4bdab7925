import type { EvidenceResults } from '../contract/evidence-results.js';
import { type CallHeaders, verifySignature } from '../lib/signature.js';
import { apiOver, fetchTransport } from './api.js';
import type { Schemas } from './client.js';

/** An assessment without its basis, which the helpers echo. */
export type Judgement = Omit<Schemas['Assessment'], 'basis'>;

/** Well past a review's own deadline, at which the service ends the call. */
const CALL_MS = 300_000;

type ReviewCall = Schemas['ReviewCall'];
type Search = { pattern: string; path?: string; limit?: number };

interface EvidenceArgs {
  'fs.stat': [args: { path: string }];
  'fs.list': [args: { path: string }];
  'fs.read': [args: { path: string; offset?: number; limit?: number }];
  'fs.glob': [args: Search];
  'fs.grep': [args: Search];
  'git.status': [];
  'git.branch': [];
  'git.remotes': [];
  'git.diff': [args?: { path?: string; ref?: string; staged?: boolean }];
}

export interface OpenReview extends ReviewCall {
  /** Reads evidence. A refusal is thrown as a `ProofgateError`, and after one the review cannot approve. */
  ask: <Kind extends keyof EvidenceResults>(
    kind: Kind,
    ...args: EvidenceArgs[Kind]
  ) => Promise<Omit<Schemas['Evidence'], 'result'> & { result: EvidenceResults[Kind] }>;
  /** Posts the one assessment, for an adapter that replied 202. */
  assess: (judgement: Judgement) => Promise<void>;
}

/** Checks a call to an adapter and reads it; undefined when its signature is wrong. `body` is the raw body. */
export async function readReview(
  secret: string,
  headers: CallHeaders,
  body: string | Uint8Array,
): Promise<OpenReview | undefined> {
  if (!(await verifySignature(secret, headers, body))) return undefined;
  const call = JSON.parse(typeof body === 'string' ? body : new TextDecoder().decode(body)) as ReviewCall;
  const { url, token } = call.evidence;
  const post = <Reply>(to: string, body: unknown): Promise<Reply> =>
    apiOver(fetchTransport, to, token)('POST', '', { body, timeoutMs: CALL_MS });
  return {
    ...call,
    ask: (kind, ...[args]) => post(url, { kind, args: args ?? {} }),
    assess: (judgement) => post(call.assessmentUrl, { ...judgement, basis: call.basis }).then(() => {}),
  };
}
