import { existsSync } from 'node:fs';
import { readProjectSettings } from '../../false-green/settings/settings.js';
import { connectionsFor, isApproving, isEnforcing } from '../core/connections.js';
import type { Host } from '../core/host.js';
import { dataFolderOf } from '../core/places.js';
import { MOST_QUEUED, queuedReports, sendQueued } from '../core/reports.js';
import { DEFAULT_POLICY, stopRulesOf } from '../core/stop.js';
import { messageOf } from '../core/text.js';
import { HOST_NAMES, HOSTS } from '../index.js';
import { workspaceFindings } from '../observe/diagnosis.js';
import { type Verification, verificationFor } from '../observe/verify-commands.js';
import { stopSecondsFor } from '../observe/verify-setup.js';
import { readCommandLine } from './command-line.js';
import { describeConnection } from './describe.js';
import { attempt, checkService, type Diagnosis } from './service-health.js';
import { asksForApprovals, type InstalledHook, type Setup } from './setup.js';

interface Wiring {
  findings: Diagnosis[];
  hooks: InstalledHook[];
  isAsked?: boolean;
  /** It has every hook that takes a snapshot. */
  observes?: boolean;
}

/** Looks at the hooks that apply in a folder. It runs no command that it finds in a settings file. */
export async function diagnose(data: string, folder: string): Promise<Diagnosis[]> {
  const wirings = await Promise.all(HOSTS.map((host) => hostWiring(host, data, folder)));
  const hooks = wirings.flatMap((wiring) => wiring.hooks);
  const findings = wirings.flatMap((wiring) => wiring.findings);
  if (hooks.length === 0)
    findings.push(['wrong', `No hooks are installed here. Run: proofgate init <${HOST_NAMES.join('|')}>`]);
  const isAsked = wirings.some((wiring) => wiring.isAsked);
  return [
    ...findings,
    ...(await attempt(() => verdictSettings(folder))),
    ...(await attempt(() =>
      workspaceFindings(
        data,
        folder,
        wirings.some((wiring) => wiring.observes),
      ),
    )),
    ...(await attempt(() => connection(data, folder, isAsked))),
  ];
}

async function hostWiring(host: Host, data: string, folder: string): Promise<Wiring> {
  const setup = await host.setup();
  const files = [...new Set(setup.filesInForce(folder))];
  const findings: Diagnosis[] = [];
  const hooks = files.flatMap((path) => {
    try {
      const found = setup.installed(path);
      if (found.length > 0)
        findings.push(['ok', `${host.title}: ${found.map(({ event }) => event).join(', ')} in ${path}`]);
      return found.map((hook) => ({ ...hook, path }));
    } catch (error) {
      findings.push(['wrong', messageOf(error)]);
      return [];
    }
  });
  if (hooks.length === 0) return { findings, hooks };
  const faults = hookFaults(host.name, setup, hooks, data).map((fault): Diagnosis => ['wrong', fault]);
  const own = await attempt(() => setup.diagnose?.(files, folder) ?? []);
  const again = initFor(host.name, setup, hooks[0]?.path);
  const unenforced = await attempt(() =>
    connectionsFor(data, folder).some(isEnforcing) ? enforcementFaults(setup, hooks, again) : [],
  );
  const lacking = lackingLooks(setup, hooks, again);
  const timeouts = await attempt(() => timeoutFaults(setup, hooks, verificationFor(data, folder), again));
  findings.push(
    ...[...own, ...faults, ...lacking, ...timeouts, ...unenforced].map(
      ([level, text]): Diagnosis => [level, `${host.title}: ${text}`],
    ),
  );
  return { findings, hooks, isAsked: asksForApprovals(setup, hooks), observes: lacking.length === 0 };
}

/** Advice that named the other scope would install the hooks twice. */
function initFor(host: string, setup: Setup, path: string | undefined): string {
  return `proofgate init ${host}${path === setup.settingsFile(null) ? ' --user' : ''}`;
}

function lackingLooks(setup: Setup, hooks: InstalledHook[], again: string): Diagnosis[] {
  const lacking = setup
    .hooks({ approvals: false })
    .filter(({ kind, event }) => kind !== 'stop' && !hooks.some((hook) => hook.event === event))
    .map(({ event }) => event);
  if (lacking.length === 0) return [];
  return [
    ['note', `the workspace is not observed, so transcripts alone are judged. To add ${lacking.join(', ')}: ${again}`],
  ];
}

function timeoutFaults(
  setup: Setup,
  hooks: InstalledHook[],
  verification: Verification | undefined,
  again: string,
): Diagnosis[] {
  if (!verification) return [];
  const isCutShort = setup
    .hooks({ approvals: false, stopSeconds: stopSecondsFor(verification) })
    .some(
      ({ kind, event, timeout = 0 }) =>
        kind === 'stop' && hooks.some((hook) => hook.event === event && (hook.timeout ?? 0) < timeout),
    );
  return isCutShort ? [['wrong', `it may end the stop hook before a verify command has ended. Run: ${again}`]] : [];
}

function hookFaults(host: string, setup: Setup, hooks: (InstalledHook & { path: string })[], data: string): string[] {
  const faults = hooks.flatMap(({ command, path }) => {
    const installed = readCommandLine(command);
    if (!installed) return [];
    const missing = [installed.node, installed.program].find((path) => !existsSync(path));
    if (missing !== undefined) return [`the hook runs ${missing}, which is gone. Run: ${initFor(host, setup, path)}`];
    const isOurData = dataFolderOf(installed.data) === data;
    return isOurData
      ? []
      : [`the hook uses the data folder ${installed.data}. Give doctor and init the same with --data.`];
  });
  for (const { event } of setup.hooks({ approvals: false }).filter(({ kind }) => kind === 'stop')) {
    const commands = hooks.filter((hook) => hook.event === event).map(({ command }) => command);
    const runs = setup.mergesCopies ? new Set(commands).size : commands.length;
    if (runs === 0) faults.push(`there is no ${event} hook. Run: ${initFor(host, setup, hooks[0]?.path)}`);
    if (runs > 1)
      faults.push(`the ${event} hook runs ${runs} times. Keep one: ${initFor(host, setup, hooks[0]?.path)} --undo`);
  }
  return [...new Set(faults)];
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
  const approving = all.find(isApproving);
  const findings: Diagnosis[] = [];
  if (isAsked !== Boolean(approving)) {
    const lack = isAsked ? 'approvals are not set up for this folder' : 'no PermissionRequest hook asks for them';
    findings.push(['wrong', `Nothing will be approved: ${lack}. Run init with --auto-approve.`]);
  }
  if (all.length === 0)
    return [...findings, ['note', 'No service is set up: verdicts are not stored, and approvals are off.']];
  for (const used of all.filter((one, index) => index === 0 || one === approving || isEnforcing(one))) {
    findings.push(...describeConnection(used).map((line): Diagnosis => ['ok', line]));
    findings.push(...(await checkService(data, folder, used)));
  }
  await sendQueued(data);
  const { length } = queuedReports(data);
  if (length > 0) findings.push(['note', `Verdicts that wait to be sent: ${length}, of at most ${MOST_QUEUED}.`]);
  return findings;
}

function enforcementFaults(setup: Setup, hooks: InstalledHook[], again: string): Diagnosis[] {
  const wanted = setup.hooks({ approvals: false, enforce: true }).find(({ kind }) => kind === 'before-call');
  const seesAll = hooks.some(
    ({ event, matcher }) => event === wanted?.event && (matcher || undefined) === wanted.matcher,
  );
  return seesAll
    ? []
    : [['wrong', `not every call reaches the hook, so the rules are not enforced. Run: ${again} --enforce`]];
}
