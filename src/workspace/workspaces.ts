import { Problem } from '../contract/errors.js';
import type { Outbound } from '../lib/outbound/index.js';
import { findRegistration } from '../store/registrations.js';
import type { SessionRecord } from '../store/sessions.js';
import type { Store } from '../store/store.js';
import { localWorkspace } from './evidence/local.js';
import { resolveReadRoot } from './evidence/roots.js';
import { isInside } from './evidence/secrets.js';
import { EvidenceError, type Workspace } from './evidence/types.js';
import { callSidecar, remoteWorkspace, type Sidecar } from './sidecar/remote.js';

/** Where a session's files are: on this machine, behind a sidecar, or nowhere. */
export interface Workspaces {
  resolveRoot: (path: string, sidecar: string | undefined, tokenRoots: string[] | undefined) => Promise<string>;
  workspaceOf: (session: SessionRecord) => Promise<Workspace | undefined>;
}

/** `excluded` holds the resolved paths of the service's own data and configuration. */
export function createWorkspaces(
  { roots, limits }: { roots: string[]; limits: { verifierTimeoutMs: number } },
  store: Store,
  outbound: Outbound,
  excluded: string[],
): Workspaces {
  async function findSidecar(name: string): Promise<Sidecar | undefined> {
    const found = await findRegistration(store.read, 'sidecar', name);
    return (
      found && {
        url: found.definition.url,
        secret: found.secret ?? '',
        timeoutMs: found.definition.timeoutMs ?? limits.verifierTimeoutMs,
        outbound,
      }
    );
  }

  return {
    async resolveRoot(path, name, tokenRoots) {
      try {
        if (name === undefined) return await resolveReadRoot(path, roots, tokenRoots ?? roots);
        const sidecar = await findSidecar(name);
        if (!sidecar)
          throw new Problem('unknown_reference', `There is no sidecar named "${name}". Have an admin register it.`);
        return (await callSidecar(sidecar, 'root', { root: path, bounds: tokenRoots })).path;
      } catch (error) {
        if (!(error instanceof EvidenceError)) throw error;
        throw new Problem(
          error.code === 'evidence_failed' ? 'sidecar_unavailable' : 'invalid_read_root',
          error.message,
        );
      }
    },
    async workspaceOf({ readRoot, sidecar: name }) {
      if (readRoot === null) return undefined;
      if (name !== null) {
        const sidecar = await findSidecar(name);
        if (!sidecar)
          throw new EvidenceError('evidence_failed', `The session's sidecar "${name}" is no longer registered.`);
        return remoteWorkspace(sidecar, readRoot);
      }
      // The session may be older than this process, which may have been given narrower roots.
      if (!roots.some((root) => isInside(root, readRoot))) {
        throw new EvidenceError(
          'containment_refused',
          "The session's read root is outside the roots that this service was started with.",
        );
      }
      return localWorkspace({ root: readRoot, excluded });
    },
  };
}
