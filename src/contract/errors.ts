/** Every error that the HTTP API gives: its status, and its title. docs/errors.md is generated from this table. */
export const PROBLEMS = {
  bad_request: [400, 'The request is malformed'],
  invalid_json: [400, 'The body is not JSON'],
  invalid_gzip: [400, 'The gzipped body is broken'],
  unauthorized: [401, 'A valid token is needed'],
  forbidden: [403, 'This credential may not do that'],
  forbidden_host: [403, 'The Host header is not one of ours'],
  forbidden_origin: [403, 'Pages from that origin may not call the service'],
  forbidden_kind: [403, 'The review may not ask for that kind of evidence'],
  access_refused: [403, 'Access to the evidence was refused'],
  containment_refused: [403, 'The evidence is outside the read root or the ceiling'],
  budget_exceeded: [403, 'The review has used up its budget'],
  evidence_failed: [403, 'The evidence could not be read or recorded'],
  not_found: [404, 'There is no such thing'],
  method_not_allowed: [405, 'The path takes other methods'],
  request_timeout: [408, 'The request did not arrive in time'],
  gate_resolved: [409, 'The gate is resolved already'],
  execution_conflict: [409, 'The tool execution id was used for another request'],
  session_ended: [409, 'The session has ended'],
  review_closed: [409, 'The review has ended or was assessed'],
  in_use: [409, 'The change would leave a profile invalid'],
  reserved_name: [409, 'The name is reserved'],
  declared_in_config: [409, 'Only the config file can change it'],
  body_too_large: [413, 'The body is past the limit'],
  transcript_too_large: [413, 'The transcript is past the limit'],
  turn_too_large: [413, 'The turn is past the limit'],
  record_too_large: [413, 'A record is past the limit'],
  unsupported_encoding: [415, 'The content encoding is not gzip'],
  invalid_request: [422, 'The request does not fit its schema'],
  invalid_url: [422, 'The service will not call that URL'],
  invalid_read_root: [422, 'The read root cannot be used'],
  invalid_evidence_request: [422, "The evidence request's arguments are wrong"],
  invalid_assessment: [422, 'The assessment is invalid, which fails the review'],
  invalid_evidence: [422, "The profile's evidence settings are incomplete"],
  missing_evidence: [422, 'An adapter needs evidence, and the profile has none'],
  unused_evidence: [422, 'The profile has evidence that no adapter needs'],
  missing_security_ceiling: [422, 'The profile has adapters but no security ceiling'],
  invalid_security_ceiling: [422, 'The security ceiling is blank'],
  unused_security_ceiling: [422, 'The profile has a security ceiling but no adapters'],
  unused_observations: [422, 'The profile has an observation verifier but no adapters'],
  duplicate_option: [422, 'Something is listed twice'],
  unknown_reference: [422, 'Nothing is registered under that name'],
  invalid_policy: [422, 'The decision policy is invalid'],
  empty_transcript: [422, 'The transcript is empty'],
  unknown_format: [422, 'The transcript is in no known format'],
  unknown_tool_calls: [422, 'The transcript holds tool calls in a form that is not known'],
  broken_record: [422, 'A record inside the turn is broken'],
  too_many_gates: [429, 'The session has too many open gates'],
  too_many_sessions: [429, 'The token has too many live sessions'],
  too_many_transcripts: [429, 'Too many transcript bytes are in flight'],
  rate_limited: [429, 'The caller sent too many requests'],
  headers_too_large: [431, 'The URL and headers are past the limit'],
  internal_error: [500, 'The service made a mistake'],
  store_unavailable: [503, 'The database is unavailable'],
  sidecar_unavailable: [503, 'The sidecar is unavailable'],
  spool_unavailable: [503, 'The temporary folder cannot hold the transcript'],
  verdict_timed_out: [503, 'The transcript was not judged in time'],
  overloaded: [503, 'The service is shedding load or shutting down'],
} as const satisfies Record<string, readonly [status: number, title: string]>;

export type ProblemCode = keyof typeof PROBLEMS;

/** An error for the caller. `detail` names the cause and the cure; `extra` joins the reply's fields. */
export class Problem extends Error {
  override readonly name = 'Problem';

  constructor(
    readonly code: ProblemCode,
    detail: string,
    readonly extra: Record<string, unknown> = {},
  ) {
    super(detail);
  }
}

export function notFound(thing: string): Problem {
  return new Problem('not_found', `There is no such ${thing}, or this token may not see it. Check its id or name.`);
}
