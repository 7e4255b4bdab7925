import { connectionsFile, readConnections } from '../../hosts/core/connections.js';
import { stopLocalService } from '../../hosts/core/local-service.js';
import { dataFolderOf } from '../../hosts/core/places.js';
import { messageOf } from '../../hosts/core/text.js';
import { hostNamed } from '../../hosts/index.js';
import { type Choices, reviewerFlagIn, serviceUrl, wantedConnection } from '../../hosts/install/choices.js';
import { thisInstallation } from '../../hosts/install/command-line.js';
import { describeConnection } from '../../hosts/install/describe.js';
import { applyChange, type Change } from '../../hosts/install/files.js';
import { planInstall, planUndo } from '../../hosts/install/plan.js';
import { isTracked } from '../../hosts/install/project-files.js';
import { onlyProfileOf, provision, type Wanted, withdraw } from '../../hosts/install/provision.js';
import { type Scope, scopeOf } from '../../hosts/install/scope.js';
import { checkService } from '../../hosts/install/service-health.js';
import { verificationFor } from '../../hosts/observe/verify-commands.js';
import { offerChecks, VERIFY_CAUTION } from '../../hosts/observe/verify-setup.js';
import { checkoutOf } from '../../lib/checkouts.js';
import { printable } from '../../lib/printable.js';

export interface InitFlags extends Choices {
  user?: boolean;
  data?: string;
  dryRun?: boolean;
  undo?: boolean;
}

export async function runInit(name: string, flags: InitFlags): Promise<void> {
  const scope = await scopeOf(hostNamed(name), dataFolderOf(flags.data), flags);
  const lines = await (flags.undo ? undo(scope, flags) : install(scope, flags));
  console.log(lines.map(printable).join('\n'));
}

async function install(scope: Scope, flags: InitFlags): Promise<string[]> {
  const { host, data, old } = scope;
  // A variable that happens to be set does not move an existing connection.
  const url = flags.url ?? (old ? undefined : process.env.PROOFGATE_URL || undefined);
  const wanted = wantedConnection(scope, {
    ...flags,
    url,
    profile: flags.profile ?? (await impliedProfile(scope, url, flags)),
  });
  const verify =
    flags.verify ?? (scope.root === null || flags.dryRun ? undefined : await offerChecks(data, scope.root));
  const changes = planInstall(scope, { ...flags, verify }, wanted);
  const shown = [...changes.flatMap(describe), ...(wanted ? connectionChanges(scope, wanted) : [])];
  if (flags.dryRun)
    return [...shown, shown.length > 0 ? 'That was a dry run: nothing was changed.' : 'Nothing to change.'];
  // The service comes first: if it refuses, no hook points at it.
  const made = wanted && (await provision(data, wanted, old, offeredToken(wanted.url, flags)));
  changes.forEach(applyChange);
  // The local service takes a model's key from the environment that it starts in.
  if (made?.url === null && process.env[made.approvals?.keyVariable ?? '']) await stopLocalService(data);
  const findings = made ? await checkService(data, scope.folder, made, 'note') : [];
  const faults = findings.filter(([level]) => level === 'wrong').map(([, text]) => text);
  const notes = findings.filter(([level]) => level === 'note').map(([, text]) => text);
  if (faults.length > 0) process.exitCode = 1;
  if (made && made.token !== old?.token) shown.push(`A scoped agent token is in ${connectionsFile(data)}.`);
  if (shown.length === 0) return [`Nothing to change: the ${host.title} hooks are installed.`, ...faults];
  return [...shown, '', ...(faults.length > 0 ? faults : [...notes, ...advice(scope, wanted)])];
}

async function impliedProfile(
  { data, old }: Scope,
  named: string | undefined,
  flags: InitFlags,
): Promise<string | undefined> {
  const url = named === undefined ? old?.url : serviceUrl(named);
  const isNew = !old?.approvals || old.url !== url;
  if (!url || !isNew || !(flags.autoApprove || flags.enforce) || reviewerFlagIn(flags)) return undefined;
  const token = offeredToken(url, flags) ?? (old?.url === url ? old.token : undefined);
  return token && onlyProfileOf(data, url, token);
}

/** PROOFGATE_TOKEN belongs to the service that PROOFGATE_URL names, and is sent to no other unless --url says so. */
function offeredToken(url: string | null, flags: InitFlags): string | undefined {
  const { PROOFGATE_URL: named, PROOFGATE_TOKEN: token, PROOFGATE_ADMIN_TOKEN: admin } = process.env;
  const isMeant =
    flags.url !== undefined ||
    !named ||
    (url !== null && URL.canParse(named) && new URL(named).origin === new URL(url).origin);
  return (isMeant && token) || (url === null ? admin : undefined);
}

function describe({ path, lines }: Change): string[] {
  return lines.length > 0 ? [path, ...lines.map((line) => `  ${line}`)] : [];
}

function connectionChanges({ data, old }: Scope, wanted: Wanted): string[] {
  const before = old ? describeConnection(old) : [];
  const lines = describeConnection(wanted).flatMap((line) =>
    before.includes(line) ? [] : `${old ? '~' : '+'} ${line}`,
  );
  return lines.length > 0 ? describe({ path: connectionsFile(data), text: '', lines }) : [];
}

function advice({ host, setup, root, folder, data }: Scope, wanted: Wanted | undefined): string[] {
  const init = `proofgate init ${host.name}${root === null ? ' --user' : ''}`;
  const trusted = wanted?.approvals?.trusted;
  const verifies = verificationFor(data, folder) !== undefined;
  const notes: [holds: boolean, note: string][] = [
    [true, setup.nextStep],
    [
      root !== null && root !== (checkoutOf(root) ?? root),
      'These hooks serve sessions that start in this folder. For the whole repository, run init at its top.',
    ],
    [
      root !== null && setup.installed(setup.settingsFile(null)).length > 0 && !setup.mergesCopies,
      `Your user settings have these hooks too, so each will run twice. Keep one: ${init} --user --undo`,
    ],
    [
      root !== null && isTracked(root, setup.settingsFile(root)),
      "That settings file is tracked by git, and now holds this machine's paths. Leave the change out of your commits, or use --user.",
    ],
    [
      /[\\/]_npx[\\/]/.test(thisInstallation(data, host.name).program),
      "The hooks run from npx's cache, which npm may clear. Install proofgate, and run init again.",
    ],
    [root === null, 'The hook judges by the `coding` policy. Give `proofgate check` the same with --policy coding.'],
    [verifies, VERIFY_CAUTION],
    [!verifies, `To have a missing check run, in place of a block: ${init} --verify "npm test"`],
    [
      !wanted?.approvals || Boolean(wanted.approvals.enforceOnly),
      `To have harmless tool calls approved too: ${init} --auto-approve`,
    ],
    [trusted?.length === 0, `To have your own checks approved too: ${init} --trust "npm test"`],
    [
      root === null && Boolean(trusted?.length),
      'These commands are trusted in every repository, and each defines what they run.',
    ],
    [wanted?.url === null, 'To see its gates and verdicts in a browser: proofgate token --link'],
    [true, `To check: proofgate doctor. To undo: ${init} --undo`],
  ];
  return notes.filter(([holds]) => holds).map(([, note]) => note);
}

async function undo(scope: Scope, flags: InitFlags): Promise<string[]> {
  const { host, data, old } = scope;
  const { changes, isLast, kept } = await planUndo(scope);
  if (kept) return [kept];
  const leaving = isLast ? old : undefined;
  const shown = changes.flatMap(describe);
  if (leaving) shown.push(connectionsFile(data), '  - the agent token, and what init registered with the service');
  if (shown.length === 0)
    return [`Nothing to undo: no ${host.title} hooks of ours are in ${scope.setup.settingsFile(scope.root)}.`];
  if (flags.dryRun) return [...shown, 'That was a dry run: nothing was changed.'];
  changes.forEach(applyChange);
  if (!leaving) return shown;
  await withdraw(data, leaving, offeredToken(leaving.url, flags)).catch((error: unknown) => {
    shown.push(
      `The token ${leaving.tokenId} is forgotten here, but an admin still has to revoke it. ${messageOf(error)}`,
    );
  });
  const isUnused = readConnections(data).every(({ url }) => url !== null);
  if (isUnused && (await stopLocalService(data)))
    shown.push(`The local service is stopped. Its history stays in ${data}.`);
  return shown;
}
