import { createRequire } from 'node:module';
import { withDeadline } from '../../lib/deadline.js';
import { textAt } from './protocol.js';

export type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

/** One call of the service's API, with a token already chosen. It throws a `Refusal` for any status but 2xx. */
export type Api = <Body = unknown>(
  method: Method,
  path: string,
  options?: { body?: unknown; timeoutMs?: number; signal?: AbortSignal },
) => Promise<Body>;

export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly status: number,
    detail: string,
    readonly code?: string,
  ) {
    super(`The service answered ${status}. ${detail}`.trim());
  }
}

export function bodyOf<Body>(status: number, text: string): Body {
  let body: unknown;
  try {
    body = text === '' ? undefined : JSON.parse(text);
  } catch {
    throw new Refusal(status, 'Its reply is not JSON.');
  }
  if (status < 200 || status > 299) throw new Refusal(status, textAt(body, 'detail') ?? '', textAt(body, 'code'));
  return body as Body;
}

const DEFAULT_TIMEOUT_MS = 5000;

// An `import` reads every export, and from Node 22 some of `node:http`'s load the whole of `fetch`.
const load = createRequire(import.meta.url);

/** Over `node:http`, which loads in a fraction of the time of `fetch`, follows no redirect and uses no proxy. */
export function httpApi(url: string, token?: string): Api {
  return async (method, path, { body, timeoutMs = DEFAULT_TIMEOUT_MS, signal: parent } = {}) => {
    const { request } = load(url.startsWith('https:') ? 'node:https' : 'node:http') as typeof import('node:http');
    const headers = {
      ...(token === undefined ? {} : { authorization: `Bearer ${token}` }),
      ...(body === undefined ? {} : { 'content-type': 'application/json' }),
    };
    const send = (signal: AbortSignal): Promise<[status: number, text: string]> =>
      new Promise((resolve, reject) => {
        const fail = (error: Error): void => {
          const cause = signal.aborted ? `no answer in ${timeoutMs / 1000} s` : error.message;
          reject(new Error(`The service at ${url} cannot be reached (${cause}).`));
        };
        request(`${url}${path}`, { method, headers, signal, agent: false }, (response) => {
          let text = '';
          response.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
          response.on('error', fail).on('end', () => resolve([response.statusCode ?? 0, text]));
        })
          .on('error', fail)
          .end(body === undefined ? undefined : JSON.stringify(body));
      });
    return bodyOf(...(await withDeadline(timeoutMs, parent, send)));
  };
}
