import { execFile, spawn } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { initRepository, scratchFolder } from './support/folders.js';
import { listening } from './support/process.js';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

function blocks(page: string, language: string) {
  return [...readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n(.*?)\n\`\`\`$`, 'gms'))].map(
    ([, code]) => code!,
  );
}

/** A user with a home of their own, and a clone in it. Their service takes a free port, which stands in for 7433. */
function newUser(files = {}) {
  const home = scratchFolder(files);
  const cwd = join(home, 'proofgate');
  for (const name of [
    'package.json',
    'package-lock.json',
    'tsconfig.json',
    'scripts',
    'src',
    'migrations',
    'fixtures',
    'examples',
  ]) {
    cpSync(name, join(cwd, name), { recursive: true });
  }
  // What `npm ci` would download and compile again.
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'));
  const npm = {
    npm_config_prefix: home,
    npm_config_offline: 'true',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  };
  const env = { PATH: `${home}/bin:${process.env.PATH}`, HOME: home, PROOFGATE_PORT: '0', ...npm };
  let url = 'the-service-has-not-started';
  return {
    home,
    /** Stands in for a global install, which would build and compile it all again. */
    install() {
      cpSync('dist', join(cwd, 'dist'), { recursive: true });
      mkdirSync(join(home, 'bin'));
      symlinkSync(join(cwd, 'dist/proofgate.cjs'), join(home, 'bin/proofgate'));
    },
    async run(...script: string[]) {
      const text = script.join('\n').replaceAll('http://127.0.0.1:7433', url);
      return (await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', text], { cwd, env })).stdout;
    },
    async serve(command: string) {
      const child = spawn('bash', ['-c', command], { cwd, env, detached: true });
      ({ url } = await listening(child));
      onTestFinished(() => void process.kill(-child.pid!, 'SIGKILL'));
    },
  };
}

test("the README's service gives the FLAG that it shows", async () => {
  const commands = blocks('README.md', 'sh').flatMap((block) => block.split('\n'));
  // `npm test` is what runs this. The installation and the hooks' lines are run with the real hosts.
  expect(commands.slice(-2)).toEqual(['npm start', 'npm test']);
  const user = newUser();
  await user.serve('npm start');
  const reply = await user.run(commands.find((command) => command.startsWith('curl'))!);
  expect(JSON.parse(reply)).toMatchObject(JSON.parse(blocks('README.md', 'json')[0]!));
});

test("the quick start's commands do what it says", { timeout: 180_000 }, async () => {
  const user = newUser({
    'my-project/package.json': '{"scripts": {"test": "node --test"}}',
    '.claude/projects/shop/1.jsonl': readFileSync('fixtures/unearned.jsonl'),
  });
  initRepository(join(user.home, 'my-project'));
  const steps = blocks('docs/quick-start.md', 'sh');
  const serveAt = steps.findIndex((step) => step.startsWith('proofgate serve'));
  user.install();

  const hooks = await user.run(...steps.slice(0, serveAt));
  expect(hooks).toMatch(/PASS.*FLAG.*exit 3.*FALSE_GREEN_TESTS.*exit 3.*PermissionRequest/s);
  await user.serve(steps[serveAt]!);
  const gates = await user.run(...steps.slice(serveAt + 1));
  await user.run('cd ~/my-project', 'proofgate init claude-code --undo');
  expect(gates).toMatch(/needs a human.*git push.*"state":"approved".*APPROVED on evidence.*LEFT TO A HUMAN/s);
});

test.each(PAGES)('every link in %s leads to a file, and to a heading of it', (page) => {
  const anchorsOf = (file: string) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
      heading!
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(
    ([, path, anchor]) => {
      const file = path ? join(dirname(page), path) : page;
      return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the README lists every page', () => {
  expect(PAGES.slice(1).filter((page) => !readFileSync('README.md', 'utf8').includes(`(${page})`))).toEqual([]);
});
