// `npm run test:hosts`. Installs each pinned host, then runs the scenarios in a network namespace that has only
// loopback. They get a process namespace too, so nothing that a host starts outlives them. Arguments go to Vitest.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { install } from './installs.mjs';

if (process.platform !== 'linux') throw new Error('The real hosts run in network namespaces, which need Linux.');

for (const file of readdirSync(import.meta.dirname).filter((name) => name.endsWith('.driver.mjs'))) {
  install((await import(`./${file}`)).default);
}

// Any other set-up that needs the network.
for (const file of readdirSync('test', { recursive: true }).filter((name) => name.endsWith('.prepare.mjs'))) {
  await import(`../../${file}`);
}

const asRoot = process.getuid() === 0 ? [] : ['--map-root-user'];
const namespaces = [...asRoot, '--net', '--pid', '--fork', '--kill-child', '--mount-proc'];
// The shell stays as process 1, to reap what the hosts leave behind.
const script = 'PATH="$PATH:/usr/sbin:/sbin"; ip link set lo up && "$@"; exit $?';
const vitest = [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--config', 'vitest.hosts.config.ts'];
const args = [...namespaces, 'bash', '-c', script, 'hosts', ...vitest, ...process.argv.slice(2)];
const { status, error } = spawnSync('unshare', args, { stdio: 'inherit' });
if (error) throw error;
process.exitCode = status ?? 1;
