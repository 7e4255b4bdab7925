import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { childEnvironment } from '../../lib/environment.js';
import { readIfPresent } from '../core/places.js';
import { isOurCommand } from '../install/command-line.js';
import { installedHooks } from '../install/host-settings.js';
import type { Diagnosis } from '../install/service-health.js';

export const HOW_TO_TRUST = 'Codex skips a new or changed hook until you trust it: start codex, and run /hooks.';
const ASK_MS = 15_000;

interface ListedHook {
  command?: string;
  enabled: boolean;
  trustStatus: string;
}

/** Whether Codex will run our hooks in these files. It is asked itself, because only it can check its digests. */
export async function diagnoseTrust(files: string[], folder: string, config: string): Promise<Diagnosis[]> {
  const listed = (await listHooks(folder))?.filter(({ command }) => isOurCommand(command));
  if (!listed) return fromConfig(files, config);
  if (listed.length === 0)
    return [['wrong', 'it loads no hook of ours here. Start codex here, and trust the project.']];
  if (listed.some(({ enabled }) => !enabled)) return [['wrong', 'a hook is disabled. Enable it in /hooks.']];
  const skipped = listed.filter(({ trustStatus }) => trustStatus !== 'trusted' && trustStatus !== 'managed');
  return [skipped.length > 0 ? untrusted(skipped.length) : ['ok', 'it trusts the hooks.']];
}

function untrusted(count: number): Diagnosis {
  return ['wrong', `${count} of the hooks ${count === 1 ? 'is' : 'are'} not trusted. ${HOW_TO_TRUST}`];
}

function fromConfig(files: string[], config: string): Diagnosis[] {
  const text = readIfPresent(config) ?? '';
  const skipped = files.flatMap((path) =>
    installedHooks(path).filter(({ event, position }) => {
      const key = `${path}:${event.replace(/\B[A-Z]/g, '_$&').toLowerCase()}:${position}`;
      const state = text
        .split(/^\s*\[/m)
        .find((table) => table.includes(JSON.stringify(key)) || table.includes(`'${key}'`));
      return !state?.includes('trusted_hash') || /enabled\s*=\s*false/.test(state);
    }),
  );
  if (skipped.length > 0) return [untrusted(skipped.length)];
  return [['note', 'the hooks were trusted once. Without codex on the PATH, a later change to them cannot be seen.']];
}

/** What `codex app-server` answers to `hooks/list`, or undefined if it cannot be asked. */
async function listHooks(folder: string): Promise<ListedHook[] | undefined> {
  const env = childEnvironment();
  // Node's own `timeout` would keep this process waiting when there is no codex to start.
  const signal = AbortSignal.timeout(ASK_MS);
  const child = spawn('codex', ['app-server'], { env, signal, stdio: ['pipe', 'pipe', 'ignore'] });
  child.on('error', () => {}).stdin.on('error', () => {});
  const ended = new Promise((done) => child.on('close', done));
  const send = (message: object): boolean => child.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'proofgate', version: '1' } } });
  try {
    for await (const line of createInterface(child.stdout)) {
      const { id, result } = JSON.parse(line) as { id?: number; result?: { data?: { hooks: ListedHook[] }[] } };
      if (id === 1) send({ id: 2, method: 'hooks/list', params: { cwds: [folder] } });
      if (id === 2) return result?.data?.[0]?.hooks;
    }
    return undefined;
  } catch {
    return undefined;
  } finally {
    child.stdin.end();
    child.stdout.resume();
    await ended;
  }
}
