import createFetchClient, { type Client } from 'openapi-fetch';
import { ProofgateError } from './api.js';
import type { components, paths } from './schema.generated.js';
import { pollGate, type WaitOptions } from './wait.js';

export type Schemas = components['schemas'];
export type ProofgateClient = Client<paths>;

export interface ClientOptions {
  /** Where the service is, such as `http://127.0.0.1:7433`. */
  url: string;
  token?: string;
  fetch?: (request: Request) => Promise<Response>;
}

export function createClient({ url, token, fetch }: ClientOptions): ProofgateClient {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new TypeError("`url` must be the service's address, starting with http:// or https://.");
  // A token read from a file ends in a newline.
  const bearer = token?.trim();
  if (bearer && /[^\x21-\x7e]/.test(bearer)) throw new TypeError('A token holds no spaces, and only ASCII.');
  return createFetchClient<paths>({
    baseUrl: url,
    fetch,
    headers: bearer ? { authorization: `Bearer ${bearer}` } : {},
  });
}

/** The data of a call that succeeded. Any other reply is thrown as a `ProofgateError`. */
export async function unwrap<Data>(call: Promise<{ data?: Data; error?: unknown; response: Response }>): Promise<Data> {
  const { data, error, response } = await call;
  if (!response.ok) throw new ProofgateError(response.status, error);
  return data as Data;
}

/** Waits for a gate, through lost connections and restarts. Only `state === 'approved'` lets the tool run. */
export function waitForGate(client: ProofgateClient, id: string, options?: WaitOptions): Promise<Schemas['Gate']> {
  return pollGate(
    (query, signal) => unwrap(client.GET('/v1/gates/{id}', { params: { path: { id }, query }, signal })),
    options,
  );
}
