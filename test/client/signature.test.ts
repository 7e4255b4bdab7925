import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { createAdapter, verifySignature } from '../../src/client/index.js';
import { newSecret } from '../../src/lib/signature.js';

const secret = newSecret();
const body = '{"text":"naïve ✓"}';

function signed({ key = secret, ageSeconds = 0 } = {}) {
  const at = new Date(Date.now() - ageSeconds * 1000);
  return {
    'webhook-id': 'msg_1',
    'webhook-timestamp': String(Math.floor(at.getTime() / 1000)),
    'webhook-signature': new Webhook(key).sign('msg_1', at, body),
  };
}

test("accepts the reference library's signature, however the headers and the body are given", async () => {
  const headers = signed();
  const shouted = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toUpperCase(), value]));
  const several = { ...headers, 'webhook-signature': `v1a,other v1,short ${headers['webhook-signature']}` };
  for (const given of [headers, new Headers(headers), shouted, several])
    expect(await verifySignature(secret, given, body)).toBe(true);
  expect(await verifySignature(`${secret}\n`, headers, Buffer.from(body))).toBe(true);
});

test.each([
  ['another body', () => signed(), `${body} `],
  ['another secret', () => signed({ key: newSecret() }), body],
  ['another id', () => ({ ...signed(), 'webhook-id': 'msg_2' }), body],
  ['an old call', () => signed({ ageSeconds: 360 }), body],
  ['a call from the future', () => signed({ ageSeconds: -360 }), body],
  ['a signature that is not base64', () => ({ ...signed(), 'webhook-signature': 'v1,%%%' }), body],
  ['no headers', () => ({}), body],
])('refuses %s', async (_name, headers, given) => {
  expect(await verifySignature(secret, headers(), given)).toBe(false);
});

test.each([undefined, '', 'whsec_', 'hunter2'])('an adapter does not start with the secret %j', (bad) => {
  expect(() => createAdapter({ secret: bad, review: () => ({ recommendation: 'abstain' }) })).toThrow(/whsec_/);
});
