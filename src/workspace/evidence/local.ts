import { hash } from 'node:crypto';
import type { EvidenceKind } from '../../contract/vocabulary.js';
import { anchored, contain, resolvePath, swapped } from './containment.js';
import { DEFAULT_READ_BYTES } from './kinds/file.js';
import type { Args, Look } from './kinds/kind.js';
import { probeMedia } from './media.js';
import { checkedArgs, KINDS, requestOf, targetOf } from './request.js';
import { type Boundary, isInside } from './secrets.js';
import { EvidenceError, type Observation, type Workspace } from './types.js';

/** `root` is resolved already. If it is later swapped for a link, every path leads outside it and is refused. */
export function localWorkspace({ root, excluded = [] }: { root: string; excluded?: readonly string[] }): Workspace {
  const boundary: Boundary = { root, excluded };

  async function look(
    kind: EvidenceKind,
    args: Args,
    signal: AbortSignal,
    checkedPath?: string,
  ): Promise<Look<unknown> & { token: string }> {
    signal.throwIfAborted();
    const place = await contain(boundary, args.path ?? '.');
    if (checkedPath !== undefined && place.path !== checkedPath) throw swapped();
    const seen = await KINDS[kind].look({ ...boundary, args, place, signal });
    return { ...seen, token: hash('sha256', JSON.stringify([place.path, place.trail, seen.state])) };
  }

  async function isUnchanged({ target, token }: Observation, signal: AbortSignal): Promise<boolean> {
    try {
      const request = requestOf(target);
      return (await look(request.kind, checkedArgs(request), signal)).token === token;
    } catch {
      signal.throwIfAborted();
      return false;
    }
  }

  return {
    locate: async (request) => (await contain(boundary, checkedArgs(request).path ?? '.')).path,
    async read(request, path, options) {
      const { kind } = request;
      const args = kind === 'fs.read' ? withinBudget(checkedArgs(request), options.maxBytes) : checkedArgs(request);
      try {
        const seen = await look(kind, args, options.signal, path);
        const { result, truncated = false } = await seen.present(options);
        return { result, truncated, observations: [{ target: targetOf(root, kind, args), token: seen.token }] };
      } catch (error) {
        return explain(error);
      }
    },
    async recheck(observations, signal) {
      const changed: string[] = [];
      for (const observation of observations)
        if (!(await isUnchanged(observation, signal))) changed.push(observation.target);
      return changed;
    },
    media: (path, signal) => probeMedia(boundary, path, signal).catch(explain),
    contains: (path) =>
      resolvePath(anchored(root, path)).then(
        (place) => isInside(root, place.path),
        () => false,
      ),
  };
}

/** The system's own message is left out: it holds paths. */
function explain(error: unknown): never {
  const { syscall, code } = error as NodeJS.ErrnoException;
  throw syscall ? new EvidenceError('evidence_failed', `The file system refused the read (${code}).`) : error;
}

/** The window goes into the target unless it is the default, so that a recheck reads the same bytes. */
function withinBudget({ limit = Infinity, ...args }: Args, maxBytes: number): Args {
  const window = Math.min(limit, maxBytes);
  return window === DEFAULT_READ_BYTES ? args : { ...args, limit: window };
}
