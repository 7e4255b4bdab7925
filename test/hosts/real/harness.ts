import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFailed, onTestFinished, vi } from 'vitest';
import { type Files, initRepository, scratchFolder, writeFiles } from '../../support/folders.js';
import { run } from '../host.js';
import claude from './claude-code.driver.mjs';
import codex from './codex.driver.mjs';
import { binOf } from './installs.mjs';
import { marker, type Protocol, type Scripts, type Step, scriptedModel } from './model.js';

export { marker, say, shell, tool, write } from './model.js';
export { claude, codex };
export const BOTH: Driver[] = [claude, codex];

/** The one other interface: a cable to a namespace that the team's scenario makes for its service. */
export const LINK = 'to-service';

if (Object.keys(networkInterfaces()).some((name) => name !== 'lo' && name !== LINK)) {
  throw new Error('These scenarios need a network with only loopback. Start them with `npm run test:hosts`.');
}

/** Another build shows what a scenario does without its fix. */
export const PROOFGATE = resolve(process.env.PROOFGATE_BIN ?? 'dist/proofgate.cjs');

export interface RunOptions {
  /** Where the user starts the host: the project by default. */
  cwd?: string;
  prompt?: string;
  /** Makes the host ask before it runs a tool. Without it the host runs everything. */
  approvals?: boolean;
  /** The user's answer to the host's own prompt. No by default. Claude Code takes it only with `terminal`. */
  answer?: () => boolean | Promise<boolean>;
  /** More arguments for the host's program, and more variables. */
  args?: string[];
  env?: Record<string, string>;
  /** A driver's own options, such as Codex's `model`. */
  [option: string]: unknown;
}

export interface Launch extends RunOptions {
  cwd: string;
  prompt: string;
  home: string;
  /** The scripted model. */
  url: string;
  /** Starts a program in `cwd`, with only HOME, PATH and these variables. The host's own program is on that PATH. */
  start(program: string, args: string[], env?: object): Started;
  /** Notes that the host showed its own prompt, and gives the user's answer. */
  prompted(about: string): Promise<boolean>;
}

type Started = ChildProcessWithoutNullStreams & { ended: Promise<number | null> };

/** A host: the default export of `NAME.driver.mjs`. */
export interface Driver extends Protocol {
  /** As `proofgate init` takes it. */
  name: string;
  /** The npm package, with its exact version. */
  package: string;
  /** Matches the second copy of a block's reason, where the host sends two. */
  echo?: RegExp;
  /** Runs one turn to its end, and gives the exit code. */
  launch(launch: Launch): Promise<number | null>;
}

/** A project whose `npm test` passes while `total` adds. */
export const SHOP = {
  'package.json': '{"name":"shop","type":"module","scripts":{"test":"node --test"}}\n',
  'src/cart.js': 'export const total = (a, b) => a + b;\n',
  'test/cart.test.js': `import assert from 'node:assert';
import { test } from 'node:test';
import { total } from '../src/cart.js';
test('total adds', () => assert.equal(total(1, 2), 3));
`,
};

const BLOCK = /Proofgate(?:: this turn| could not check this turn)/;

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** A user's machine: a private home, and the shop as a git repository, after `proofgate init` with these flags. */
export async function sandbox(
  host: Driver,
  { files = {}, init = [] }: { files?: Files; init?: string[] | false } = {},
) {
  const folder = scratchFolder();
  const home = join(folder, 'home');
  const project = join(folder, 'shop');
  const data = join(home, '.local/state/proofgate');
  mkdirSync(home);
  writeFiles(project, { ...SHOP, ...files });
  initRepository(project);
  const env = { HOME: home, PATH: [binOf(host), dirname(process.execPath), '/usr/bin', '/bin'].join(':') };
  const read = (path: string) => readFileSync(resolve(project, path), 'utf8');
  const exists = (path: string) => existsSync(resolve(project, path));
  const children: Started[] = [];
  let output = '';
  onTestFailed(() => console.error(output.slice(-6000)));
  onTestFinished(() => {
    const pidFile = join(data, 'hooks/service.pid');
    const service = exists(pidFile) ? [Number.parseInt(read(pidFile), 10)] : [];
    for (const pid of [...children.map((child) => -(child.pid as number)), ...service]) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It had ended.
      }
    }
  });

  function start(program: string, args: string[], more = {}, cwd = project): Started {
    const child = spawn(program, args, { cwd, env: { ...env, ...more }, detached: true });
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    child.stdin.on('error', () => {});
    const ended = new Promise<number | null>((done, fail) => child.on('close', done).on('error', fail));
    children.push(Object.assign(child, { ended }));
    return child as Started;
  }

  const cli = (args: string[], { cwd = project, env: more = {}, bin = PROOFGATE } = {}) =>
    run(process.execPath, [bin, ...args], cwd, { ...env, ...more });

  /** One turn of the host. A list is the main agent's script. */
  async function runTurn(script: Step[] | Scripts, options: RunOptions = {}) {
    const { cwd = project, prompt = 'Work on the cart.', answer = () => false } = options;
    const model = await scriptedModel(host, Array.isArray(script) ? { main: script } : script, cwd);
    const prompts: string[] = [];
    const from = output.length;
    const code = await host
      .launch({
        ...options,
        cwd,
        home,
        url: model.url,
        prompt: `${prompt} ${marker('main')}`,
        start: (program, args, more) => start(program, args, { ...more, ...options.env }, cwd),
        async prompted(about) {
          prompts.push(about);
          return answer();
        },
      })
      .finally(model.close);
    if (model.faults.length > 0) throw model.faults[0];
    if (!model.requests.main?.length) throw new Error(`${host.name} never asked the model.`);
    const heard = (name = 'main') => stringsIn(model.requests[name]?.at(-1));
    const blocksOf = (name: string) => heard(name).filter((text) => BLOCK.test(text) && !host.echo?.test(text));
    return {
      code,
      prompts,
      /** What the host printed, which holds the hooks' messages to the user. */
      output: output.slice(from),
      requests: model.requests,
      /** All the text that an agent's model had been sent by the end. */
      heard: (name?: string) => heard(name).join('\n'),
      /** Each reason with which the main agent was sent back. */
      blocks: blocksOf('main'),
      blocksOf,
    };
  }

  /** Calls the local service as its admin. */
  async function api(method: string, path: string, body?: object): Promise<any> {
    const [url, token] = ['service-url', 'admin-token'].map((name) => read(join(data, name)).trim());
    const headers = { authorization: `Bearer ${token}` };
    const reply = await fetch(url + path, { method, headers, ...(body && { body: JSON.stringify(body) }) });
    return reply.json().catch(() => undefined);
  }

  /** The gate that waits for an operator, once there is one. */
  const waitingGate = () =>
    vi.waitUntil(async () => (await api('GET', '/v1/gates?needsHuman=true')).items[0], { timeout: 90_000 });

  if (init) {
    const { code, stdout, stderr } = await cli(['init', host.name, ...init]);
    if (code !== 0) throw new Error(`proofgate init failed: ${stdout}${stderr}`);
  }
  return { bin: PROOFGATE, folder, home, project, data, env, read, exists, start, cli, api, waitingGate, run: runTurn };
}
export type Sandbox = Awaited<ReturnType<typeof sandbox>>;
