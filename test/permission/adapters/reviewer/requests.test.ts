import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import type { GateRequest } from '../../../../src/contract/gates.js';
import { REVIEWER_EVIDENCE_KINDS, reviewRequest } from '../../../../src/permission/adapters/reviewer/index.js';
import { writeFiles } from '../../../support/folders.js';
import { startTestService } from '../../../support/service.js';
import { outcome, project, shellRequest } from './workspace.js';

function toolRequest(toolName: string, input: unknown, kind: string, ...matches: string[]): GateRequest {
  return { toolName, summary: toolName, input, requirements: matches.map((match) => ({ kind, match })) };
}

it('judges the file tools', async () => {
  const root = project();
  const file = (tool: string, path: string) =>
    outcome(root, toolRequest(tool, { file_path: path }, tool === 'Read' ? 'file.read' : 'file.write', path));
  expect(await file('Read', join(root, 'src/a.ts'))).toBe('allow');
  expect(await file('Edit', join(root, 'src/a.ts'))).toBe('allow');
  expect(await file('Write', 'src/a.ts')).toBe('allow');
  expect(await file('MultiEdit', 'lib/draft.ts')).toBe('allow');
  expect(await file('Write', 'src/fresh.ts')).toBe('allow');
  expect(await file('Write', 'src/fresh.xyz')).toBe('abstain');
  expect(await file('Read', 'notes.local.md')).toBe('needs_human');
  expect(await file('Write', 'lib/draft.ts')).toBe('needs_human');
  for (const path of ['.env', '~/a', ' .env', 'links/out.txt', 'links/source/../README.md', '.claude/settings.json'])
    for (const tool of ['Read', 'Edit']) expect(await file(tool, path), `${tool} ${path}`).toBe('needs_human');

  expect(await outcome(root, toolRequest('Grep', { pattern: 'a', path: 'src' }, 'file.read', 'src'))).toBe('allow');
  expect(await outcome(root, toolRequest('Grep', { pattern: 'a' }, 'file.read', root))).toBe('needs_human');
  expect(await outcome(root, toolRequest('Glob', { pattern: '**/*.ts' }, 'file.read', root))).toBe('allow');
  expect(await outcome(root, toolRequest('Glob', { pattern: '../*' }, 'file.read', root))).toBe('needs_human');
});

it('judges every file of a patch, named by a requirement or not', async () => {
  const root = project();
  const patch = (body: string) =>
    outcome(
      root,
      toolRequest(
        'apply_patch',
        { command: `*** Begin Patch\n*** Update File: src/a.ts\n${body}\n*** End Patch` },
        'file.write',
        join(root, 'src/a.ts'),
      ),
    );
  expect(await patch('@@\n-one\n+two\n*** Delete File: src/b.ts')).toBe('allow');
  expect(await patch('*** Move to: src/c.ts\n*** Update File: lib/draft.ts\n*** Add File: src/d.ts')).toBe('allow');
  expect(await patch('*** Move to: lib/draft.ts')).toBe('needs_human');
  expect(await patch('*** Delete File: lib/draft.ts')).toBe('needs_human');
  expect(await patch('  *** Add File: .codex/hooks.json\n+{}')).toBe('needs_human');
  expect(await patch('*** Move to: ../outside/a.ts')).toBe('needs_human');
  expect(await patch('*** Copy File: a')).toBe('needs_human');
});

it('approves only when all parts of a request agree', async () => {
  const root = project();
  const beside = (kind: string, match: string) => ({
    requirements: [...shellRequest('ls').requirements, { kind, match }],
  });
  const cases: [Partial<GateRequest>, string][] = [
    [{ input: undefined, workingDirectory: undefined }, 'allow'],
    [{ input: { command: ['bash', '-lc', 'ls'], workdir: root, timeout_ms: 5 } }, 'allow'],
    [{ input: { command: 'rm -rf lib' } }, 'needs_human'],
    [{ input: { command: 'ls', workdir: '/' } }, 'needs_human'],
    [{ input: { command: 'ls', dangerouslyDisableSandbox: true } }, 'needs_human'],
    [{ input: { command: 'ls', env: { PATH: '.' } } }, 'abstain'],
    [{ workingDirectory: join(root, 'links/away') }, 'needs_human'],
    [{ toolName: 'mcp__remote__run' }, 'abstain'],
    [{ requirements: [] }, 'abstain'],
    [beside('command.execute', 'rm -rf lib'), 'needs_human'],
    [beside('file.write', '.'), 'needs_human'],
    [beside('file.read', '.env'), 'needs_human'],
    [beside('network.fetch', 'example.invalid'), 'needs_human'],
    [beside('tool.call', 'Bash'), 'abstain'],
  ];
  for (const [change, expected] of cases)
    expect(await outcome(root, shellRequest('ls', change)), JSON.stringify(change)).toBe(expected);
  expect(await outcome(root, toolRequest('Edit', { file_path: 'src/a.ts' }, 'file.write', 'src/b.ts'))).toBe(
    'needs_human',
  );
  expect(await outcome(root, 'ls\u202e')).toBe('needs_human');
});

it('approves nothing without evidence', async () => {
  const ask = () => Promise.reject(new Error('The sidecar is away.'));
  const judge = async (readRoot: string | null) =>
    (await reviewRequest(shellRequest('echo hi'), { readRoot, trusted: [] }, ask)).recommendation;
  expect(await judge('/project')).toBe('needs_human');
  expect(await judge(null)).toBe('abstain');
});

it('decides gates in the service, on evidence that is rechecked', async () => {
  const service = await startTestService();
  onTestFinished(() => service.close());
  const { admin } = service;
  const readRoot = project({}, service.root);
  await admin.put('/v1/adapters/reviewer', {
    revision: 1,
    url: 'builtin:reviewer',
    evidenceKinds: REVIEWER_EVIDENCE_KINDS,
    trusted: ['npm test'],
  });
  const evidence = { access: 'builtin', containment: 'builtin', allowedKinds: REVIEWER_EVIDENCE_KINDS };
  await admin.put('/v1/profiles/auto', {
    adapters: ['reviewer'],
    securityCeiling: 'workspace',
    evidence,
    observations: 'builtin',
  });
  const session = (await admin.post('/v1/sessions', { profile: 'auto', readRoot })).body;
  const decide = async (command: string) => {
    const request = shellRequest(command, { workingDirectory: readRoot });
    const { body } = await admin.post(`/v1/sessions/${session.id}/gates`, { toolExecutionId: command, request });
    return (await admin.get(`/v1/gates/${body.id}?wait=30&until=reviewed`)).body;
  };

  const approved = { state: 'approved', resolution: { source: 'classifier' } };
  expect(await decide('git show HEAD && rg one src')).toMatchObject(approved);
  expect(await decide('rm src/a.ts')).toMatchObject(approved);
  expect(await decide('cat links/settings')).toMatchObject({ needsHuman: true, reviews: [{ status: 'needs_human' }] });
  expect(await decide('frobnicate')).toMatchObject({ needsHuman: true, reviews: [{ status: 'not_applicable' }] });

  const trusted = await decide('npm test');
  expect(trusted).toMatchObject(approved);
  writeFiles(readRoot, { 'package.json': '{}' });
  expect((await admin.post(`/v1/gates/${trusted.id}/recheck`)).body.fresh).toBe(false);
}, 60_000);

it('starts from the config file in the manual', async () => {
  const [, yaml] = /```yaml\n([^`]+)```/.exec(readFileSync('docs/reviewer.md', 'utf8'))!;
  const service = await startTestService({ config: parse(yaml!) });
  onTestFinished(() => service.close());
  expect((await service.admin.get('/v1/adapters/reviewer')).body.evidenceKinds).toEqual(REVIEWER_EVIDENCE_KINDS);
});
