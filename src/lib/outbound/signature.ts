import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';

// Standard Webhooks: HMAC-SHA256 over `id.timestamp.body`, keyed with the secret's decoded base64.
const PREFIX = 'whsec_';
const TOLERANCE_SECONDS = 300;

export function newSecret(): string {
  return PREFIX + randomBytes(32).toString('base64');
}

/** Whether this is base64 of at least 24 bytes, which is the standard's least, with or without the usual prefix. */
export function isSecret(text: string): boolean {
  return /^(whsec_)?[A-Za-z0-9+/]{32,}={0,2}$/.test(text);
}

function signature(secret: string, id: string, timestamp: string, body: string | Uint8Array): string {
  const key = Buffer.from(secret.startsWith(PREFIX) ? secret.slice(PREFIX.length) : secret, 'base64');
  return `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.`).update(body).digest('base64')}`;
}

export function signedHeaders(secret: string, id: string, body: string, now = Date.now()): Record<string, string> {
  const timestamp = String(Math.floor(now / 1000));
  return {
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': signature(secret, id, timestamp, body),
  };
}

/** Whether these exact bytes were signed with the secret in the last five minutes. Header names are lower case. */
export function verifySignature(
  secret: string,
  headers: Record<string, string | string[] | undefined>,
  body: string | Uint8Array,
  now = Date.now(),
): boolean {
  const { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': given } = headers;
  if (!isSecret(secret) || typeof id !== 'string' || typeof timestamp !== 'string' || typeof given !== 'string')
    return false;
  if (!(Math.abs(now / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS)) return false;
  const expected = Buffer.from(signature(secret, id, timestamp, body));
  return given
    .split(' ')
    .map((candidate) => Buffer.from(candidate))
    .some((candidate) => candidate.length === expected.length && timingSafeEqual(candidate, expected));
}
