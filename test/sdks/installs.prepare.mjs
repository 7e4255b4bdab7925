// Runs while there is a network: packs the package, and installs it beside each SDK and beside none.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, INSTALLS, PYTHON_SDK, VENV } from './installs.mjs';

const run = (program, args, cwd) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
const filters = process.argv.slice(2).filter((word, at, all) => !word.startsWith('-') && !all[at - 1]?.startsWith('-'));

// A run of other files alone should not wait for this.
if (
  filters.length === 0 ||
  filters.some(
    (word) => word.includes('sdks') || 'test/sdks/installs.hosts.ts test/sdks/claude.hosts.ts'.includes(word),
  )
) {
  console.log(`Installing the packed package in ${CACHE}`);
  mkdirSync(CACHE, { recursive: true });
  run(process.execPath, ['scripts/build.mjs', '--types']);
  const packed = run('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', CACHE])
    .trim()
    .split('\n')
    .at(-1);
  for (const [name, sdk] of Object.entries(INSTALLS)) {
    const folder = join(CACHE, name);
    // The version stays the same from one pack to the next, so npm would keep the old one.
    for (const old of ['node_modules/proofgate', 'node_modules/.package-lock.json', 'package-lock.json'])
      rmSync(join(folder, old), { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
    // A user's install has no lock file of ours, so it can bring a package that has left this Node behind.
    if (sdk.length === 0) flags.push('--engine-strict');
    run('npm', ['install', ...flags, join(CACHE, packed), ...sdk], folder);
  }
  if (!existsSync(join(VENV, 'installed'))) {
    run('python3', ['-m', 'venv', VENV]);
    run(join(VENV, 'bin/pip'), ['install', '--quiet', PYTHON_SDK]);
    writeFileSync(join(VENV, 'installed'), '');
  }
}
