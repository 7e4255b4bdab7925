// Standard Webhooks signatures. The client exports the check, so this must also load in browsers and edge runtimes.
import { Webhook } from 'standardwebhooks';

export type CallHeaders = Headers | Record<string, string | string[] | undefined>;

export function newSecret(): string {
  return `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))))}`;
}

/** Whether this is base64 of at least 24 bytes, which is the standard's least, with or without the usual prefix. */
export function isSecret(text: string): boolean {
  return /^(whsec_)?[A-Za-z0-9+/]{32,}={0,2}$/.test(text);
}

/** Throws on what cannot be a secret, such as an unset variable, which anyone could sign with. */
export function signerOf(secret: string): Webhook {
  if (!isSecret(secret?.trim())) throw new TypeError('`secret` must be the whsec_… value that the registration gave.');
  const key = atob(secret.trim().replace(/^whsec_|=+$/g, ''));
  return new Webhook(
    Uint8Array.from(key, (char) => char.charCodeAt(0)),
    { format: 'raw' },
  );
}

/** A registration's secret, and the one before it for as long as its rotation lasts. */
export function signingSecrets(
  {
    secret,
    previousSecret,
    previousUntil,
  }: Partial<{ secret: string | null; previousSecret: string | null; previousUntil: number | null }>,
  now: number,
): string[] {
  return previousSecret && now < (previousUntil ?? 0) ? [secret ?? '', previousSecret] : [secret ?? ''];
}

/** With several secrets there is a signature for each, and a receiver accepts any one. */
export function signedHeaders(
  secrets: string | string[],
  id: string,
  body: string,
  now = Date.now(),
): Record<string, string> {
  const signatures = [secrets].flat().map((secret) => signerOf(secret).sign(id, new Date(now), body));
  return {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now / 1000)),
    'webhook-signature': signatures.join(' '),
  };
}

/** Whether the service signed these exact bytes in the last five minutes: a review, a verifier's call or a webhook. */
export async function verifySignature(
  secret: string,
  headers: CallHeaders,
  body: string | Uint8Array,
): Promise<boolean> {
  const signer = signerOf(secret);
  const named = headers instanceof Headers ? Object.fromEntries(headers) : (headers as Record<string, string>);
  try {
    signer.verify(body, named, { jsonParse: false });
    return true;
  } catch {
    return false;
  }
}
