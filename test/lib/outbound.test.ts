import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { isLinkLocal, urlFault } from '../../src/lib/outbound/index.js';
import { isSecret, newSecret, signedHeaders, verifySignature } from '../../src/lib/signature.js';

// Addresses are only classified here. Nothing is sent.
test.each([
  '169.254.0.1',
  '169.254.255.255',
  'fe80::1',
  '[FE80::1]',
  'fe80::1%eth0',
  '::ffff:169.254.0.1',
  '64:ff9b::a9fe:1',
])('%s is link-local', (address) => {
  expect(isLinkLocal(address)).toBe(true);
});

test.each(['169.253.255.255', '169.255.0.0', '10.0.0.1', '::1', 'reviewer.example'])(
  '%s is not link-local',
  (address) => {
    expect(isLinkLocal(address)).toBe(false);
  },
);

test.each([
  ['https://0xa9fe0001/', /link-local/],
  ['https://2851995649/', /link-local/],
  ['https://[::ffff:169.254.0.1]/', /link-local/],
  ['http://reviewer.example/', /must be https/],
  ['https://user:word@reviewer.example/', /credentials/],
  ['file:///reviewer', /http/],
])('%s cannot be registered', (url, fault) => {
  expect(urlFault(url)).toMatch(fault);
});

test('plain http is for loopback, or for an admin who opts out', () => {
  expect([
    urlFault('http://127.0.0.1:9/'),
    urlFault('http://[::1]:9/'),
    urlFault('http://reviewer.example/', true),
  ]).toEqual([undefined, undefined, undefined]);
});

test('a secret has at least 24 bytes', () => {
  expect([23, 24].map((bytes) => isSecret(`whsec_${Buffer.alloc(bytes, 7).toString('base64')}`))).toEqual([
    false,
    true,
  ]);
});

test('signatures agree with the Standard Webhooks library, both ways', async () => {
  const [secret, body, now] = [newSecret(), '{"text":"é"}', new Date()];
  expect(new Webhook(secret).verify(body, signedHeaders(secret, 'msg_1', body))).toEqual({ text: 'é' });
  const headers = {
    'webhook-id': 'msg_1',
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign('msg_1', now, body),
  };
  expect(await verifySignature(secret, headers, body)).toBe(true);
  expect(await verifySignature(secret, headers, `${body} `)).toBe(false);
  expect(await verifySignature(newSecret(), headers, body)).toBe(false);
  expect(await verifySignature(secret, signedHeaders(secret, 'msg_1', body, now.getTime() - 600_000), body)).toBe(
    false,
  );
});
