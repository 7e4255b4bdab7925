import { expect, test } from 'vitest';
import { excerpt, maskSecrets } from '../../src/lib/mask.js';
import { printable } from '../../src/lib/printable.js';

const SECRET = 'Zx81hunter2Zx81hunter2';

test.each([
  `curl -H "Authorization: Bearer ${SECRET}" https://api.example`,
  `curl -H 'X-Api-Key: ${SECRET}' https://api.example`,
  `curl -u deploy:${SECRET} https://api.example`,
  `git push https://bot:${SECRET}@git.example/app`,
  `AWS_SECRET_ACCESS_KEY=${SECRET} aws s3 ls`,
  `export STRIPE_KEY="${SECRET}"`,
  `deploy --api-token ${SECRET}`,
  `mysql -uroot -p${SECRET} shop`,
  `{"password": "${SECRET}"}`,
  `https://api.example/?access_token=${SECRET}&page=2`,
  `echo ghp_${SECRET}`,
  `echo pg_${SECRET}`,
  `-----BEGIN OPENSSH PRIVATE KEY-----\n${SECRET}`,
])('the secret in %j is masked', (text) => {
  expect(maskSecrets(text)).toContain('[masked]');
  expect(maskSecrets(text)).not.toContain('hunter2');
});

test.each([
  'npm test -- src/token.test.ts',
  'git log -p src',
  'mkdir -p build',
  '12 passed',
  'curl http://localhost:3000/a@b',
])('%j is left alone', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test('a secret that straddles the cut is masked too', () => {
  expect(excerpt(`${'x'.repeat(80)} ghp_${SECRET}`, 96)).not.toContain('Zx81');
});

test('control and direction characters become escapes, and other text stays', () => {
  expect(printable('é漢\n\u001b\u009b\u202e\u{e0041}')).toBe(String.raw`é漢\n\x1b\x9b\u202e\u{e0041}`);
});
