import { setMaxListeners } from 'node:events';
import { mkdirSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe } from 'vitest';
import type { EvidenceKind } from '../../../src/contract/vocabulary.js';
import { createOutbound } from '../../../src/lib/outbound/index.js';
import { newSecret } from '../../../src/lib/signature.js';
import { localWorkspace } from '../../../src/workspace/evidence/local.js';
import type { Observation, ReadOptions, Workspace } from '../../../src/workspace/evidence/types.js';
import { callSidecar, type Remote, remoteWorkspace } from '../../../src/workspace/sidecar/remote.js';
import { type RunningSidecar, startSidecar } from '../../../src/workspace/sidecar/server.js';
import { type Files, initRepository, scratchFolder, writeFiles } from '../../support/folders.js';

export const signal = new AbortController().signal;
setMaxListeners(0, signal);

export interface Seen {
  result: any;
  truncated: boolean;
  observations: Observation[];
}

export function reader(workspace: Workspace) {
  async function ask(kind: EvidenceKind, args = {}, options: Partial<ReadOptions> = {}): Promise<Seen> {
    const path = await workspace.locate({ kind, args }, signal);
    return workspace.read({ kind, args }, path, { maxBytes: 256 * 1024, signal, ...options });
  }
  return {
    workspace,
    ask,
    result: async (kind: EvidenceKind, args = {}) => (await ask(kind, args)).result,
    /** The code of the refusal, or `ok`. */
    outcome: (kind: EvidenceKind, args = {}) =>
      ask(kind, args).then(
        () => 'ok',
        (error) => error.code ?? error,
      ),
    isFresh: async ({ observations }: Seen) => (await workspace.recheck(observations, signal)).length === 0,
  };
}

/** `root` is `base/work`. `base/outside/file.txt` holds OUTSIDE. */
export type Site = ReturnType<typeof reader> & { root: string; base: string; at: (name: string) => string };

interface Form {
  open: (root: string) => ReturnType<typeof reader>;
  folder: (files?: Files) => Site;
  repository: (files?: Files) => Site;
}

/** Runs one suite twice: on this process's own reader, and through a real sidecar. */
export function inBothForms(title: string, suite: (form: Form) => void): void {
  describe(`${title}, locally`, () => suite(formOf((root) => localWorkspace({ root }))));
  describe(`${title}, behind a sidecar`, () => {
    const secret = newSecret();
    const outbound = createOutbound();
    let sidecar: RunningSidecar;
    beforeAll(async () => {
      sidecar = await startSidecar({ root: realpathSync(tmpdir()), host: '127.0.0.1', port: 0, secret });
    });
    afterAll(() => Promise.all([outbound.close(), sidecar.close()]));
    const call: Remote = (...args) => callSidecar({ url: sidecar.url, secret, outbound, timeoutMs: 50_000 }, ...args);
    suite(formOf((root) => remoteWorkspace(call, root)));
  });
}

function formOf(workspaceAt: (root: string) => Workspace): Form {
  const open = (root: string) => reader(workspaceAt(root));
  function folder(files: Files = {}): Site {
    const base = scratchFolder({ 'outside/file.txt': 'OUTSIDE\n' });
    const root = join(base, 'work');
    mkdirSync(root);
    writeFiles(root, files);
    return { ...open(root), root, base, at: (name) => join(root, name) };
  }
  return {
    open,
    folder,
    repository(files = { 'a.txt': 'one\n' }) {
      const site = folder(files);
      initRepository(site.root);
      return site;
    },
  };
}
