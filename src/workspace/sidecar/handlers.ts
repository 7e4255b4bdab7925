// How a workspace on this machine answers the service's calls. It loads no schema, so a hook can afford it.
import type { CallOf, Operation, ReplyOf } from './protocol.js';
import type { StampingWorkspace } from './stamps.js';

export type Handlers<Names extends Operation> = {
  [Name in Names]: (workspace: StampingWorkspace, call: CallOf<Name>, signal: AbortSignal) => Promise<ReplyOf<Name>>;
};

/** All that a gate needs. */
export const GATE_HANDLERS: Handlers<Exclude<Operation, 'root' | 'media'>> = {
  locate: async (workspace, { request }, signal) => ({ path: await workspace.locate(request, signal) }),
  async read(workspace, { request, path, maxBytes, shown }, signal) {
    const asked: string[] = [];
    const allowed = new Set(shown);
    async function mayShow(file: string): Promise<boolean> {
      asked.push(file);
      return allowed.has(file);
    }
    return { evidence: await workspace.read(request, path, { maxBytes, signal, mayShow: shown && mayShow }), asked };
  },
  recheck: async (workspace, { observations }, signal) => ({ changed: await workspace.recheck(observations, signal) }),
  contains: async (workspace, { path }, signal) => ({ inside: await workspace.contains(path, signal) }),
  stamp: async (workspace, { paths }, signal) => ({ stamps: await workspace.stamp(paths, signal) }),
};
