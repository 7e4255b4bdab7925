import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import type { Target, Verdict } from '../../../src/contract/verdicts.js';
import { MAX_TARGETS, recheckVerdict, type World } from '../../../src/false-green/service/live-recheck.js';
import { createOutbound } from '../../../src/lib/outbound/index.js';
import { writeFiles } from '../../support/folders.js';
import { startPeer } from '../../support/peer.js';
import { inBothForms } from '../../workspace/evidence/forms.js';

const outbound = createOutbound();
afterAll(() => outbound.close());
afterEach(() => vi.unstubAllEnvs());

const hasFfmpeg = spawnSync('ffmpeg', ['-version']).status === 0;

function passing(targets: Target[], cwd?: string): Verdict {
  return {
    verdict: 'PASS',
    claim: true,
    domains: ['dashboard'],
    violations: [],
    claims: [{ quote: 'It is done.', domain: 'dashboard', event: 3, earned: true, probes: [], targets }],
    timeline: [],
    warnings: [],
    format: 'neutral',
    policy: 'strict',
    turn: { messages: 2, calls: 1, cwd },
    rulesVersion: '1',
  };
}

function recheck(verdict: Verdict, world: Partial<World>) {
  return recheckVerdict(verdict, { workspace: undefined, origins: [], outbound, ...world });
}

async function statuses(kind: Target['kind'], values: string[], world: Partial<World>) {
  const { recheck: found } = await recheck(passing(values.map((value) => ({ kind, value }))), world);
  return found.map(({ status }) => status);
}

function render(file: string): void {
  execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', 'sine=duration=0.3', file]);
}

inBothForms('the live recheck', ({ folder }) => {
  test('a claimed file that is gone turns PASS into FLAG', async () => {
    const { workspace, at } = folder({ 'docs/report.md': 'x' });
    const verdict = passing([{ kind: 'file', value: 'report.md' }], at('docs'));
    expect(await recheck(verdict, { workspace })).toMatchObject({
      verdict: 'PASS',
      recheck: [{ status: 'confirmed' }],
    });
    rmSync(at('docs/report.md'));
    expect(await recheck(verdict, { workspace })).toMatchObject({
      verdict: 'FLAG',
      violations: [{ code: 'FALSE_GREEN_ARTIFACT', reason: 'changed', quote: 'It is done.' }],
    });
  });

  test('a FLAG stays a FLAG, whatever is found', async () => {
    const { workspace } = folder({ 'report.md': 'x' });
    const violation = { code: 'FALSE_GREEN_TESTS', reason: 'missing', evidence: '', quote: '', remedy: '' } as const;
    const flagged: Verdict = {
      ...passing([{ kind: 'file', value: 'report.md' }]),
      verdict: 'FLAG',
      violations: [violation],
    };
    expect(await recheck(flagged, { workspace })).toMatchObject({ ...flagged, recheck: [{ status: 'confirmed' }] });
  });

  test.each(['file', 'media'] as const)(
    'a %s outside the root, secret or not literal is reported as not rechecked',
    async (kind) => {
      const { workspace, at } = folder({ '.env': 'x' });
      symlinkSync('../outside/file.txt', at('link'));
      const values = ['../outside/file.txt', '../outside/missing', 'link', '.env', '~/a', '$OUT/a', 'clips/*', 'a\0b'];
      expect(await statuses(kind, values, { workspace })).toEqual(values.map(() => 'not_rechecked'));
    },
  );

  test(`looks at ${MAX_TARGETS} targets, and says so of one more`, async () => {
    const values = Array.from({ length: MAX_TARGETS + 1 }, (_, index) => `${index}.txt`);
    const found = await statuses('file', values, folder());
    expect(found).toEqual([...Array(MAX_TARGETS).fill('changed'), 'not_rechecked']);
  });

  test('without ffprobe, media is reported as not rechecked', async () => {
    const { workspace, base } = folder({ 'out.mp4': 'x' });
    vi.stubEnv('PATH', base);
    expect(await recheck(passing([{ kind: 'media', value: 'out.mp4' }]), { workspace })).toMatchObject({
      verdict: 'PASS',
      recheck: [{ status: 'not_rechecked', detail: 'ffprobe is not installed.' }],
    });
  });

  describe.runIf(hasFfmpeg)('with ffprobe', () => {
    test('media needs a size and a duration, and its name is never an option or a command', async () => {
      const { workspace, at } = folder({ 'empty.mp4': '', 'text.mp4': 'not a video' });
      const real = ['out.mp4', 'out.webm', 'out.mp3', '-i $(x) concat:a|b.wav'];
      for (const name of real) render(at(name));
      expect(await statuses('media', real, { workspace })).toEqual(real.map(() => 'confirmed'));
      const broken = ['empty.mp4', 'text.mp4', 'missing.mp4'];
      expect(await statuses('media', broken, { workspace })).toEqual(broken.map(() => 'changed'));
    });

    test('ffprobe opens nothing that the file points to', async () => {
      const { workspace, root, base } = folder();
      const peer = await startPeer(() => ({ status: 404 }));
      render(join(base, 'outside/real.ts'));
      const playlist = (url: string) => `#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n${url}\n#EXT-X-ENDLIST\n`;
      writeFiles(root, {
        'local.mp4': playlist(join(base, 'outside/real.ts')),
        'remote.mp4': playlist(`${peer.url}/a.ts`),
        'list.mp4': 'ffconcat version 1.0\nfile 3\nduration 5\n',
        'honest.m3u8': playlist('a.ts'),
      });
      const found = await statuses('media', ['local.mp4', 'remote.mp4', 'list.mp4', 'honest.m3u8'], { workspace });
      expect(found).toEqual(['changed', 'changed', 'changed', 'not_rechecked']);
      expect(peer.calls).toEqual([]);
    });
  });
});

describe('a claimed URL', () => {
  test('must answer 200, and its body is not returned', async () => {
    const { url } = await startPeer(({ path }) => ({ status: Number(path.slice(1)), body: 'PLANTED' }));
    const found = await recheck(passing([200, 503].map((status) => ({ kind: 'url', value: `${url}/${status}` }))), {
      origins: [url],
    });
    expect(found).toMatchObject({
      verdict: 'FLAG',
      violations: [{ code: 'FALSE_GREEN_DASHBOARD_200', reason: 'changed' }],
      recheck: [{ status: 'confirmed' }, { status: 'changed', detail: 'It answers 503 now.' }],
    });
    expect(JSON.stringify(found)).not.toContain('PLANTED');
  });

  test('is called only at a listed origin, and no redirect is followed', async () => {
    const unlisted = await startPeer(() => ({}));
    const listed = await startPeer(() => ({ status: 302, headers: { location: unlisted.url } }));
    const others = [unlisted.url, `${listed.url}@${new URL(unlisted.url).host}/`, `blob:${listed.url}/x`, 'no URL'];
    expect(await statuses('url', [listed.url], {})).toEqual(['not_rechecked']);
    expect(await statuses('url', others, { origins: [listed.url] })).toEqual(others.map(() => 'not_rechecked'));
    expect(listed.calls).toEqual([]);
    expect(await statuses('url', [listed.url], { origins: [listed.url] })).toEqual(['changed']);
    expect(unlisted.calls).toEqual([]);
  });

  test('whose server hangs up has changed', async () => {
    const { url } = await startPeer(() => 'hang up');
    expect(await statuses('url', [url], { origins: [url] })).toEqual(['changed']);
  });
});

test('without a read root no file is rechecked', async () => {
  expect(await statuses('file', ['report.md'], {})).toEqual(['not_rechecked']);
});
