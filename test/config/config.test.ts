import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig } from '../../src/config/load.js';
import { newSecret } from '../../src/lib/signature.js';
import { scratchFolder } from '../support/folders.js';

function fileWith(text: string) {
  const file = join(scratchFolder(), 'proofgate.yaml');
  writeFileSync(file, text);
  return file;
}

test('flags beat variables, which beat the file', () => {
  const config = fileWith('host: localhost\nport: 1\nlogLevel: warn\nlimits: {waitSeconds: 5, bodyBytes: 6}\n');
  const env = {
    PROOFGATE_PORT: '2',
    PROOFGATE_LOG_LEVEL: 'error',
    PROOFGATE_LIMITS_WAIT_SECONDS: '7',
    PROOFGATE_ANONYMOUS_VERDICTS: 'false',
  };
  expect(loadConfig({ config, port: '3' }, env)).toMatchObject({
    host: 'localhost',
    port: 3,
    logLevel: 'error',
    anonymousVerdicts: false,
    limits: { waitSeconds: 7, bodyBytes: 6, runningReviews: 256 },
  });
});

test.each(['port: 9\n', '\uFEFFport: 9\r\n\r\n', '---\n# the port\nport: 9', '{"port": 9}'])(
  'the file %j is read',
  (text) => {
    expect(loadConfig({ config: fileWith(text) }, {}).port).toBe(9);
  },
);

test('a path in the file is relative to the file', () => {
  const config = fileWith('data: state\n');
  expect(loadConfig({ config }, {}).data).toBe(join(config, '../state'));
});

test('the example in the docs loads', () => {
  const config = fileWith(/```yaml\n([^`]+)```/.exec(readFileSync('docs/configuration.md', 'utf8'))![1]!);
  expect(loadConfig({ config }, { REVIEWER_SECRET: newSecret() }).declarations.map(({ name }) => name)).toEqual([
    'reviewer',
    'reviewed',
  ]);
});
