// What `doctor` says about the observed workspace.

import { receiptsOf } from '../../workspace/verify/receipts.js';
import type { Diagnosis } from '../install/service-health.js';
import { look, observedRoot } from './look.js';
import { seenIn } from './observed.js';
import { verificationFor } from './verify-commands.js';

/** Tries a snapshot, if any host takes them, and lists the verify commands with their last receipts. */
export async function workspaceFindings(data: string, folder: string, isWatched: boolean): Promise<Diagnosis[]> {
  return [...(isWatched ? await snapshotFindings(data, folder) : []), ...verifyFindings(data, folder)];
}

async function snapshotFindings(data: string, folder: string): Promise<Diagnosis[]> {
  const root = observedRoot(folder);
  if (root === undefined) return [['note', 'Workspace: not observed, because this folder is in no git repository.']];
  const entry = await look({ data, folder, session: '' }, 'start', []);
  if (entry.fault) return [['note', `Workspace: not observed, because ${entry.fault}.`]];
  const took = Date.now() - entry.time;
  const { warnings } = await seenIn(data, [entry]);
  return [
    ['ok', `Workspace: observed (a snapshot of ${root} took ${took} ms)`],
    ...warnings.map((warning): Diagnosis => ['note', `Workspace: ${warning}`]),
  ];
}

function verifyFindings(data: string, folder: string): Diagnosis[] {
  const verification = verificationFor(data, folder);
  if (!verification)
    return [
      ['note', 'Verify: no command, so a claim that lacks a run is sent back. To add one: init --verify "npm test"'],
    ];
  const { commands, cwd, timeoutSeconds } = verification;
  return commands.map((command) => {
    const [last] = receiptsOf(data, { command, cwd });
    const outcome =
      last && ('fault' in last ? last.fault : last.exitCode === 0 ? 'passed' : `failed (exit code ${last.exitCode})`);
    const receipt = last ? `last receipt ${new Date(last.time).toISOString()}: ${outcome}` : 'no receipt yet';
    return ['ok', `Verify: ${command} (in ${cwd}, at most ${timeoutSeconds} s); ${receipt}`];
  });
}
