import { Value } from 'typebox/value';
import { withDeadline } from '../../lib/deadline.js';
import type { Outbound } from '../../lib/outbound/index.js';
import { allowed } from '../evidence/kinds/kind.js';
import { EvidenceError, type Workspace } from '../evidence/types.js';
import {
  type CallOf,
  MAX_MESSAGE_BYTES,
  OPERATIONS,
  type Operation,
  type ReplyOf,
  SidecarRefusal,
} from './protocol.js';

export interface Sidecar {
  url: string;
  secret: string;
  timeoutMs: number;
  outbound: Outbound;
}

function failed(cause: string): EvidenceError {
  return new EvidenceError('evidence_failed', `The sidecar failed: ${cause}.`);
}

export async function callSidecar<Name extends Operation>(
  sidecar: Sidecar,
  name: Name,
  body: CallOf<Name>,
  parent?: AbortSignal,
): Promise<ReplyOf<Name>> {
  const url = `${sidecar.url.replace(/\/$/, '')}/v1/${name}`;
  const { status, json, failure } = await withDeadline(sidecar.timeoutMs, parent, (signal) =>
    sidecar.outbound.post({ url, secret: sidecar.secret, body, signal, maxReplyBytes: MAX_MESSAGE_BYTES }),
  );
  if (status === 403 && Value.Check(SidecarRefusal, json)) throw new EvidenceError(json.code, json.detail);
  if (status === 401) throw failed('it refused our signature; check its secret and its clock');
  if (failure) throw failed(failure);
  if (!Value.Check(OPERATIONS[name].reply, json)) throw failed('its reply has another shape');
  return json as ReplyOf<Name>;
}

export function remoteWorkspace(sidecar: Sidecar, root: string): Workspace {
  return {
    locate: async (request, signal) => (await callSidecar(sidecar, 'locate', { root, request }, signal)).path,
    async read(request, path, options) {
      const { maxBytes, signal, mayShow } = options;
      const read = (shown?: string[]): Promise<ReplyOf<'read'>> =>
        callSidecar(sidecar, 'read', { root, request, path, maxBytes, shown }, signal);
      // The access verifier is on this side. A first read shows nothing and tells which files to ask it about.
      const first = await read(mayShow && []);
      const { evidence } =
        first.asked.length === 0 ? first : await read(await allowed(first.asked, (file) => file, options));
      if (evidence.observations.length === 0) throw failed('it recorded no observation');
      return evidence;
    },
    recheck: async (observations, signal) =>
      (await callSidecar(sidecar, 'recheck', { root, observations: [...observations] }, signal)).changed,
    contains: async (path, signal) => (await callSidecar(sidecar, 'contains', { root, path }, signal)).inside,
    media: (path, signal) => callSidecar(sidecar, 'media', { root, path }, signal),
  };
}
