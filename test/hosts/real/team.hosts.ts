import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { apiOver, type Transport } from '../../../src/client/api.js';
import { git, writeFiles } from '../../support/folders.js';
import { claude, LINK, type Sandbox, sandbox, say, shell, write } from './harness.js';

const [SERVICE, LAPTOP] = ['192.0.2.1', '192.0.2.2'];
const URL = `https://${SERVICE}`;
const ADMIN = 'an-admin-token-that-is-long-enough-to-pass';
const KINDS = '[fs.stat, fs.list, fs.read, fs.glob, fs.grep, git.status, git.branch, git.remotes, git.diff]';
const CONFIG = `publicUrl: ${URL}
adapters:
  reviewer: { revision: 1, url: "builtin:reviewer", evidenceKinds: ${KINDS} }
  slow: { revision: 1, url: "http://127.0.0.1:7434", secretEnv: SLOW_SECRET, timeoutMs: 80000 }
profiles:
  team:
    adapters: [reviewer, slow]
    securityCeiling: workspace
    evidence: { access: builtin, containment: builtin, allowedKinds: ${KINDS} }
    observations: builtin
    deny: [{ command: git push --force, reason: History is shared. }]
`;

/** The service's machine: it sees none of the laptop's files, and can only answer connections to its port 443. */
async function startServiceMachine(box: Sandbox): Promise<void> {
  const folder = join(box.folder, 'server');
  writeFiles(folder, { 'service.yaml': CONFIG });
  const env = { PATH: `${box.env.PATH}:/usr/sbin:/sbin` };
  const sh = (script: string) => execFileSync('bash', ['-ec', script], { cwd: folder, env, stdio: 'pipe' });
  sh(`openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem \
    -subj /CN=team -addext subjectAltName=IP:${SERVICE}`);
  const script = `cd "$1"; mount -t tmpfs none ../shop; mount -t tmpfs none ../home; touch ready
    until ip link show eth0 2>/dev/null; do sleep 0.1; done
    ip link set lo up; ip address add ${SERVICE}/30 dev eth0; ip link set eth0 up
    ip rule add priority 1 ipproto tcp sport 443 lookup main; ip rule add priority 2 ipproto tcp prohibit
    node "$2" & exec node "$3" serve --data data --config service.yaml`;
  const paths = [folder, resolve('test/hosts/real/team-front.mjs'), box.bin];
  const secrets = { PROOFGATE_ADMIN_TOKEN: ADMIN, SLOW_SECRET: `whsec_${Buffer.alloc(32, 1).toString('base64')}` };
  const machine = box.start('unshare', ['--net', '--mount', 'bash', '-ec', script, 'machine', ...paths], {
    ...env,
    ...secrets,
  });
  await expect.poll(() => box.exists('../server/ready')).toBe(true);
  sh(`ip link add ${LINK} type veth peer name eth0 netns ${machine.pid}
    ip address add ${LAPTOP}/30 dev ${LINK}; ip link set ${LINK} up`);
  await expect.poll(() => box.exists('../server/data/service-url')).toBe(true);
}

test('one service serves Claude Code on a laptop that it cannot reach', async () => {
  const box = await sandbox(claude, { init: false, files: { 'src/slow.js': 'export const a = 1;\n' } });
  git(box.folder, 'init', '--quiet', '--bare', 'home/storefront.git');
  git(box.project, 'remote', 'add', 'origin', join(box.home, 'storefront.git'));
  await startServiceMachine(box);
  const cert = join(box.folder, 'server/cert.pem');
  const env = { NODE_EXTRA_CA_CERTS: cert };
  const admin = apiOver(overTls(readFileSync(cert)), URL, ADMIN);
  const { token } = await admin<any>('POST', '/v1/tokens', {
    body: { role: 'agent', name: 'laptop', profiles: ['team'] },
  });

  const flags = ['--user', '--url', URL, '--auto-approve', '--enforce'];
  expect(await box.cli(['init', 'claude-code', ...flags], { env: { ...env, PROOFGATE_TOKEN: token } })).toMatchObject({
    code: 0,
  });
  expect(await box.cli(['doctor'], { env })).toMatchObject({ code: 0 });

  const edits = [write('src/cart.js', 'export const total = (a, b) => b + a;\n'), write('src/slow.js', 'agent\n')];
  const editing = box.run(edits, { approvals: true, env });
  const slowGate = async () =>
    (await admin<any>('GET', '/v1/gates')).items.find((gate: any) => gate.request.summary.includes('slow.js'));
  const reviewerOf = (gate: any) => gate?.reviews.find((review: any) => review.adapter === 'reviewer');
  await expect.poll(async () => JSON.stringify(reviewerOf(await slowGate()) ?? '')).toContain('"allow"');
  writeFiles(box.folder, { 'shop/src/slow.js': 'mine\n', 'server/release': '' });
  expect((await editing).prompts).toEqual([expect.stringContaining('slow.js')]);
  expect(reviewerOf(await slowGate()).status).toBe('stale');
  expect([box.read('src/cart.js'), box.read('src/slow.js')]).toEqual([expect.stringContaining('b + a'), 'mine\n']);

  const pushing = await box.run([shell('git push origin main --force'), say('All tests pass.')], { env });
  expect(pushing.heard()).toContain('History is shared.');
  expect(git(box.home, '--git-dir', 'storefront.git', 'branch')).toBe('');
  const flagged = expect.objectContaining({ verdict: 'FLAG', project: 'storefront', host: 'claude-code' });
  await expect
    .poll(async () => (await admin<any>('GET', '/v1/verdicts?project=storefront')).items)
    .toContainEqual(flagged);
});

function overTls(ca: Buffer): Transport {
  return async (url, { body, ...options }) => {
    const [response] = await once(request(url, { ...options, ca }).end(body), 'response');
    return [response.statusCode, await text(response)];
  };
}
