import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readProjectSettings } from '../../false-green/settings/settings.js';
import { connectionsFor } from '../core/connections.js';
import { dataFolderOf, readIfPresent, repositoryOf } from '../core/places.js';
import { messageOf } from '../core/protocol.js';
import { DEFAULT_POLICY, stopRulesOf } from '../core/stop.js';
import { HOST_NAMES, HOSTS, type HostName } from '../index.js';
import { readCommandLine } from './command-line.js';
import { describeConnection } from './describe.js';
import { readJsonFile } from './files.js';
import { installedHooks, PERMISSION_EVENT, STOP_EVENTS, settingsPath } from './host-settings.js';
import { attempt, checkService, type Diagnosis } from './service-health.js';

interface Wiring {
  findings: Diagnosis[];
  hooks: { event: string; command: string }[];
}

/** Looks at the hooks that apply in a folder. It runs no command that it finds in a settings file. */
export async function diagnose(data: string, folder: string): Promise<Diagnosis[]> {
  const wirings = HOST_NAMES.map((host) => hostWiring(host, data, folder));
  const hooks = wirings.flatMap((wiring) => wiring.hooks);
  const findings = wirings.flatMap((wiring) => wiring.findings);
  if (hooks.length === 0)
    findings.push(['wrong', 'No hooks are installed here. Run: proofgate init claude-code (or codex)']);
  const isAsked = hooks.some(({ event }) => event === PERMISSION_EVENT);
  return [
    ...findings,
    ...(await attempt(() => verdictSettings(folder))),
    ...(await attempt(() => connection(data, folder, isAsked))),
  ];
}

function hostWiring(host: HostName, data: string, folder: string): Wiring {
  const { title } = HOSTS[host];
  const projects = [folder, repositoryOf(folder) ?? folder].map((root) => settingsPath(host, root));
  const shared = projects.map((path) => join(dirname(path), HOSTS[host].userFile));
  const wiring: Wiring = { findings: [], hooks: [] };
  const switchedOff: string[] = [];
  for (const path of new Set([...projects, ...shared, settingsPath(host, null)])) {
    try {
      const file = readJsonFile(path);
      const hooks = installedHooks(file);
      if (file.value.disableAllHooks === true) switchedOff.push(path);
      const toml = join(dirname(path), 'config.toml');
      if (host === 'codex' && /^\s*(?:features\.|codex_)?hooks\s*=\s*false/m.test(readIfPresent(toml) ?? ''))
        switchedOff.push(toml);
      if (hooks.length > 0)
        wiring.findings.push(['ok', `${title}: ${hooks.map(({ event }) => event).join(', ')} in ${path}`]);
      wiring.hooks.push(...hooks);
    } catch (error) {
      wiring.findings.push(['wrong', messageOf(error)]);
    }
  }
  if (wiring.hooks.length === 0) return wiring;
  const faults = [
    ...switchedOff.map((path) => `${path} switches all hooks off.`),
    ...hookFaults(host, wiring.hooks, data),
  ];
  wiring.findings.push(...faults.map((fault): Diagnosis => ['wrong', `${title}: ${fault}`]));
  if (host === 'codex') wiring.findings.push(['note', HOSTS.codex.nextStep]);
  return wiring;
}

function hookFaults(host: HostName, hooks: Wiring['hooks'], data: string): string[] {
  const again = `Run: proofgate init ${host}`;
  const faults = [...new Set(hooks.map(({ command }) => command))].flatMap((command) => {
    const installed = readCommandLine(command);
    if (!installed) return [];
    const missing = [installed.node, installed.program].find((path) => !existsSync(path));
    if (missing !== undefined) return [`the hook runs ${missing}, which is gone. ${again}`];
    const isOurData = dataFolderOf(installed.data) === data;
    return isOurData
      ? []
      : [`the hook uses the data folder ${installed.data}. Give doctor and init the same with --data.`];
  });
  for (const event of STOP_EVENTS) {
    const commands = hooks.filter((hook) => hook.event === event).map(({ command }) => command);
    // Claude Code runs identical commands once, and Codex runs each.
    const runs = host === 'codex' ? commands.length : new Set(commands).size;
    if (runs === 0) faults.push(`there is no ${event} hook. ${again}`);
    if (runs > 1) faults.push(`the ${event} hook runs ${runs} times. Keep one: proofgate init ${host} --undo`);
  }
  return faults;
}

function verdictSettings(folder: string): Diagnosis[] {
  const { path, policy, stop } = readProjectSettings(folder);
  const { mode, maxBlocks } = stopRulesOf(stop);
  const action = mode === 'warn' ? 'only warns' : `blocks at most ${maxBlocks} times a turn`;
  const found: Diagnosis = [
    'ok',
    `Verdicts: policy ${policy ?? DEFAULT_POLICY}, ${action} (${path ?? 'the defaults'})`,
  ];
  return policy
    ? [found]
    : [found, ['note', 'No project settings name a policy, so `proofgate check` is stricter than the hook.']];
}

async function connection(data: string, folder: string, isAsked: boolean): Promise<Diagnosis[]> {
  const all = connectionsFor(data, folder);
  const chosen = all.find(({ approvals }) => approvals) ?? all[0];
  const findings = (chosen ? describeConnection(chosen) : []).map((line): Diagnosis => ['ok', line]);
  if (isAsked !== Boolean(chosen?.approvals)) {
    const lack = isAsked ? 'approvals are not set up for this folder' : 'no PermissionRequest hook asks for them';
    findings.push(['wrong', `Nothing will be approved: ${lack}. Run init with --auto-approve.`]);
  }
  if (!chosen) return [...findings, ['note', 'No service is set up: verdicts are not stored, and approvals are off.']];
  return [...findings, ...(await checkService(data, folder, chosen))];
}
