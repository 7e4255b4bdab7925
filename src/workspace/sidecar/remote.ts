import { Value } from 'typebox/value';
import { Refusal } from '../../contract/relay.js';
import { withDeadline } from '../../lib/deadline.js';
import type { Outbound } from '../../lib/outbound/index.js';
import { allowed } from '../evidence/kinds/kind.js';
import { EvidenceError } from '../evidence/types.js';
import { type CallOf, MAX_MESSAGE_BYTES, OPERATIONS, type Operation, type ReplyOf } from './protocol.js';
import type { StampingWorkspace } from './stamps.js';

export interface Sidecar {
  url: string;
  secret: string | string[];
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
  if (status === 403 && Value.Check(Refusal, json)) throw new EvidenceError(json.code, json.detail);
  // A sidecar of 0.1.0 has no stamps, which leaves a gate's files unobserved as they were then.
  if (status === 404 && name === 'stamp') return { stamps: [] } as ReplyOf<'stamp'> as ReplyOf<Name>;
  if (status === 401) throw failed('it refused our signature; check its secret and its clock');
  if (failure) throw failed(failure);
  if (!Value.Check(OPERATIONS[name].reply, json)) throw failed('its reply has another shape');
  return json as ReplyOf<Name>;
}

/** Makes one call of the protocol, to a sidecar or through the relay, and gives a reply whose shape is checked. */
export type Remote = <Name extends Operation>(
  name: Name,
  body: CallOf<Name>,
  signal: AbortSignal,
) => Promise<ReplyOf<Name>>;

export function remoteWorkspace(call: Remote, root: string): StampingWorkspace {
  return {
    locate: async (request, signal) => (await call('locate', { root, request }, signal)).path,
    async read(request, path, options) {
      const { maxBytes, signal, mayShow } = options;
      const read = (shown?: string[]): Promise<ReplyOf<'read'>> =>
        call('read', { root, request, path, maxBytes, shown }, signal);
      // The access verifier is on this side. A first read shows nothing and tells which files to ask it about.
      const first = await read(mayShow && []);
      const { evidence } =
        first.asked.length === 0 ? first : await read(await allowed(first.asked, (file) => file, options));
      if (evidence.observations.length > 0) return evidence;
      throw new EvidenceError('evidence_failed', 'The other machine recorded no observation of what it read.');
    },
    recheck: async (observations, signal) =>
      (await call('recheck', { root, observations: [...observations] }, signal)).changed,
    contains: async (path, signal) => (await call('contains', { root, path }, signal)).inside,
    stamp: async (paths, signal) => (await call('stamp', { root, paths }, signal)).stamps,
    media: (path, signal) => call('media', { root, path }, signal),
  };
}
