import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../support/folders.js';
import { BOTH, type Driver, sandbox, shell, write } from './harness.js';

const CONFIG = `profiles:
  team:
    deny:
      - { command: rm -r, reason: Remove files one by one. }
      - { path: "deploy/**", reason: The platform team owns these. }
    hold:
      - { command: chmod, reason: Modes need a second look. }
`;

async function enforcing(host: Driver, wait: string) {
  const box = await sandbox(host, { init: false });
  writeFiles(box.folder, { 'service.yaml': CONFIG });
  const service = box.start(process.execPath, [box.bin, 'serve', '--port', '0', '--config', '../service.yaml']);
  await expect.poll(() => box.exists(join(box.data, 'service-url'))).toBe(true);
  const url = box.read(join(box.data, 'service-url')).trim();
  const { token } = await box.api('POST', '/v1/tokens', { role: 'agent', name: 'laptop', profiles: ['team'] });
  const init = await box.cli(['init', host.name, '--url', url, '--enforce', '--wait', wait], {
    env: { PROOFGATE_TOKEN: token },
  });
  expect(init).toMatchObject({ code: 0 });
  return { box, service };
}

describe.for(BOTH)('$name, with no prompts of its own', (host) => {
  test('a denied call does not run, an approved hold does, and other calls open no gate', async () => {
    const { box } = await enforcing(host, '120');
    const running = box.run([
      shell('echo "rm -r src" > note.txt'),
      shell('cd . && bash -c "rm src -r"'),
      write('deploy/app.yaml', 'x\n'),
      shell('chmod +x note.txt && touch held.txt'),
    ]);
    await box.cli(['approve', (await box.waitingGate()).id]);
    const turn = await running;
    expect(['note.txt', 'src', 'deploy', 'held.txt'].map(box.exists)).toEqual([true, true, false, true]);
    expect(turn.heard()).toMatch(/Remove files one by one[\s\S]*The platform team owns these/);
    const { items } = await box.api('GET', '/v1/gates');
    expect(items.map((gate: any) => `${gate.state} ${gate.resolution.source}`)).toEqual([
      'approved human',
      'denied rule',
      'denied rule',
    ]);
  });

  test('a hold that nobody answers is refused, and the rules hold while the service is down', async () => {
    const { box, service } = await enforcing(host, '1');
    const held = shell('chmod +x package.json; touch held.txt');
    const stop = () => service.kill('SIGKILL') && service.ended;
    const turn = await box.run([held, stop, held, shell('rm -r src'), shell('touch plain.txt')]);
    expect(['held.txt', 'src', 'plain.txt'].map(box.exists)).toEqual([false, true, true]);
    expect(turn.heard()).toMatch(/No operator approved it[\s\S]*cannot be reached[\s\S]*Remove files one by one/);
  });
});
