// The calls of the API, over any transport. It loads no library, so the hook can afford it.
import { withDeadline } from '../lib/deadline.js';

/** A reply whose status is not 2xx. */
export class ProofgateError extends Error {
  override readonly name = 'ProofgateError';
  /** The service's stable code, or `unexpected_reply` when something else, such as a proxy, answered. */
  readonly code: string;
  /** The whole reply. For `gate_resolved` it holds `gate`. */
  readonly problem: Record<string, unknown>;

  constructor(
    readonly status: number,
    body: unknown,
  ) {
    const problem: Record<string, unknown> = typeof body === 'object' ? { ...body } : {};
    super(typeof problem.detail === 'string' ? problem.detail : `The reply had status ${status}, and no explanation.`);
    this.code = typeof problem.code === 'string' ? problem.code : 'unexpected_reply';
    this.problem = problem;
  }
}

export type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

/** Sends one request, and follows no redirect. */
export type Transport = (
  url: string,
  request: { method: Method; headers: Record<string, string>; body?: string; signal: AbortSignal },
) => Promise<[status: number, text: string]>;

/** One call, with a token already chosen. It throws a `ProofgateError` for any status but 2xx. */
export type Api = <Body = unknown>(
  method: Method,
  path: string,
  options?: { body?: unknown; timeoutMs?: number; signal?: AbortSignal },
) => Promise<Body>;

const DEFAULT_TIMEOUT_MS = 5000;

export const fetchTransport: Transport = async (url, request) => {
  const response = await fetch(url, { ...request, redirect: 'manual' });
  return [response.status, await response.text()];
};

export function apiOver(transport: Transport, url: string, token?: string): Api {
  return async (method, path, { body, timeoutMs = DEFAULT_TIMEOUT_MS, signal: parent } = {}) => {
    const headers = {
      ...(token === undefined ? {} : { authorization: `Bearer ${token.trim()}` }),
      ...(body === undefined ? {} : { 'content-type': 'application/json' }),
    };
    const [status, text] = await withDeadline(timeoutMs, parent, (signal) =>
      transport(url + path, { method, headers, body: JSON.stringify(body), signal }).catch((error: Error) => {
        const cause = signal.aborted ? `no answer in ${timeoutMs / 1000} s` : error.message;
        throw new Error(`The service at ${url} cannot be reached (${cause}).`);
      }),
    );
    return bodyOf(status, text);
  };
}

function bodyOf<Body>(status: number, text: string): Body {
  let body: unknown;
  try {
    body = text === '' ? undefined : JSON.parse(text);
  } catch {
    throw new ProofgateError(status, { detail: `The reply had status ${status}, and is not Proofgate's.` });
  }
  if (status < 200 || status > 299) throw new ProofgateError(status, body);
  return body as Body;
}
