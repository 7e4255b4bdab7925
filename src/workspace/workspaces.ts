import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { Problem } from '../contract/errors.js';
import type { NewSession } from '../contract/sessions.js';
import { mainPathOf } from '../lib/checkouts.js';
import { withDeadline } from '../lib/deadline.js';
import type { Outbound } from '../lib/outbound/index.js';
import { signingSecrets } from '../lib/signature.js';
import type { StampedFile } from '../store/gates.js';
import { findRegistration } from '../store/registrations.js';
import type { SessionRecord } from '../store/sessions.js';
import type { Store } from '../store/store.js';
import { resolveReadRoot } from './evidence/roots.js';
import { isInside } from './evidence/secrets.js';
import { EvidenceError } from './evidence/types.js';
import { Relay } from './relay/relay.js';
import { callSidecar, remoteWorkspace, type Sidecar } from './sidecar/remote.js';
import { type StampingWorkspace, stampingWorkspace } from './sidecar/stamps.js';

/** Where a session's files are: on this machine, behind a sidecar, on the caller's machine, or nowhere. */
export interface Workspaces {
  resolveRoot: (
    path: string,
    place: Pick<NewSession, 'sidecar' | 'relay'>,
    tokenRoots: string[] | undefined,
  ) => Promise<string>;
  /** A relayed workspace is served for one tool execution, so without one there is none. */
  workspaceOf: (session: SessionRecord, toolExecutionId?: string) => Promise<StampingWorkspace | undefined>;
  /** How those of these files that lie in the read root look now. */
  stampFiles: (session: SessionRecord, toolExecutionId: string, paths: string[]) => Promise<StampedFile[]>;
  relay: Relay;
}

const MAX_STAMPED_FILES = 1000;

/** `excluded` holds the resolved paths of the service's own data and configuration. */
export function createWorkspaces(
  { roots, limits }: { roots: string[]; limits: Record<`${'verifier' | 'relay' | 'recheck'}TimeoutMs`, number> },
  store: Store,
  outbound: Outbound,
  excluded: string[],
): Workspaces {
  const relay = new Relay(store, limits.relayTimeoutMs);

  async function findSidecar(name: string): Promise<Sidecar | undefined> {
    const found = await findRegistration(store.read, 'sidecar', name);
    return (
      found && {
        url: found.definition.url,
        secret: signingSecrets(found, store.now()),
        timeoutMs: found.definition.timeoutMs ?? limits.verifierTimeoutMs,
        outbound,
      }
    );
  }

  const resolveRoot: Workspaces['resolveRoot'] = async (path, { sidecar: name, relay: isRelayed }, tokenRoots) => {
    try {
      if (isRelayed) return relayedRoot(path, tokenRoots);
      if (name === undefined)
        return await resolveReadRoot(path, roots, tokenRoots ? withWorktree(tokenRoots, path) : roots);
      const sidecar = await findSidecar(name);
      if (!sidecar)
        throw new Problem('unknown_reference', `There is no sidecar named "${name}". Have an admin register it.`);
      return (await callSidecar(sidecar, 'root', { root: path, bounds: tokenRoots })).path;
    } catch (error) {
      if (!(error instanceof EvidenceError)) throw error;
      throw new Problem(error.code === 'evidence_failed' ? 'sidecar_unavailable' : 'invalid_read_root', error.message);
    }
  };

  const workspaceOf: Workspaces['workspaceOf'] = async (
    { id, readRoot, sidecar: name, relay: isRelayed },
    toolExecutionId,
  ) => {
    if (readRoot === null) return undefined;
    if (isRelayed)
      return toolExecutionId === undefined ? undefined : remoteWorkspace(relay.remote(id, toolExecutionId), readRoot);
    if (name !== null) {
      const sidecar = await findSidecar(name);
      if (!sidecar)
        throw new EvidenceError('evidence_failed', `The session's sidecar "${name}" is no longer registered.`);
      return remoteWorkspace((...call) => callSidecar(sidecar, ...call), readRoot);
    }
    // The session may be older than this process, which may have been given narrower roots.
    if (!roots.some((root) => isInside(root, readRoot))) {
      throw new EvidenceError(
        'containment_refused',
        "The session's read root is outside the roots that this service was started with.",
      );
    }
    return stampingWorkspace({ root: readRoot, excluded });
  };

  const stampFiles: Workspaces['stampFiles'] = async (session, toolExecutionId, paths) => {
    if (session.readRoot === null) return [];
    const unknown = paths.map((path) => ({ path, stamp: null }));
    if (paths.length > MAX_STAMPED_FILES) return unknown.slice(0, MAX_STAMPED_FILES);
    return withDeadline(limits.recheckTimeoutMs, undefined, async (signal) => {
      try {
        const stamps = await (await workspaceOf(session, toolExecutionId))?.stamp(paths, signal);
        return paths.flatMap((path, index) => (stamps?.[index] ? [{ path, stamp: stamps[index] }] : []));
      } catch (error) {
        // A person can still answer the gate, and its recheck says that nothing is known.
        if (error instanceof EvidenceError || signal.aborted) return unknown;
        throw error;
      }
    });
  };

  return { resolveRoot, workspaceOf, stampFiles, relay };
}

/** The folder is on another machine, which resolves it. Only its text can be checked here. */
function relayedRoot(path: string, tokenRoots: string[] | undefined): string {
  if (!isAbsolute(path)) throw new EvidenceError('containment_refused', 'readRoot must be an absolute path.');
  const root = resolve(path);
  if (tokenRoots?.some((bound) => isInside(resolve(bound), root)) ?? true) return root;
  throw new EvidenceError(
    'containment_refused',
    `readRoot must be inside one of: ${tokenRoots?.join(', ') || '(none)'}.`,
  );
}

/** A token's root also covers the same place in each linked worktree of its repository. */
function withWorktree(tokenRoots: readonly string[], path: string): readonly string[] {
  const real = (folder: string): string => (existsSync(folder) ? realpathSync(folder) : folder);
  const inMain = mainPathOf(real(path));
  return inMain !== real(path) && tokenRoots.some((root) => isInside(real(root), inMain)) ? [real(path)] : tokenRoots;
}
