import type { EvidenceKind } from '../../contract/vocabulary.js';

export interface EvidenceRequest {
  kind: EvidenceKind;
  args: Record<string, unknown>;
}

/** What was seen (`target`) and a digest of how it looked (`token`). A target alone is enough to look again. */
export interface Observation {
  target: string;
  token: string;
}

export interface Evidence {
  result: unknown;
  truncated: boolean;
  observations: Observation[];
}

export interface ReadOptions {
  /** The most bytes of JSON that `result` may take. */
  maxBytes: number;
  signal: AbortSignal;
  /**
   * A consumer's access verifier, asked about the resolved path of each file that a listing, search or diff
   * would show. It can only leave more out.
   */
  mayShow?: (path: string) => Promise<boolean>;
}

/** One read root, on this machine or behind a sidecar. Nothing here writes, and nothing can answer a gate. */
export interface Workspace {
  /**
   * Checks the arguments, containment and the secret rules, reads nothing, and gives the resolved path that the
   * request is about. Throws an `EvidenceError`.
   */
  locate(request: EvidenceRequest, signal: AbortSignal): Promise<string>;
  /** Reads, provided that the request still resolves to `path`, which `locate` gave. Throws an `EvidenceError`. */
  read(request: EvidenceRequest, path: string, options: ReadOptions): Promise<Evidence>;
  /** Looks again, and gives the targets that changed or that it cannot read back. */
  recheck(observations: readonly Observation[], signal: AbortSignal): Promise<string[]>;
  /** Whether a path, absolute or relative to the root, resolves inside the root. */
  contains(path: string, signal: AbortSignal): Promise<boolean>;
  /** For a verdict's live recheck; adapters cannot ask for it. Throws an `EvidenceError`. */
  media(path: string, signal: AbortSignal): Promise<Media>;
}

export interface Media {
  exists: boolean;
  size: number;
  /** In seconds; 0 when ffprobe finds none. */
  duration: number;
}

export type EvidenceErrorCode =
  'invalid_evidence_request' | 'access_refused' | 'containment_refused' | 'evidence_failed';

/** The message goes to adapters and operators, so it holds no file's content and no path outside the root. */
export class EvidenceError extends Error {
  override readonly name = 'EvidenceError';

  constructor(
    readonly code: EvidenceErrorCode,
    message: string,
  ) {
    super(message);
  }
}
