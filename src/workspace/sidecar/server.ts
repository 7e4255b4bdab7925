import { realpath, stat } from 'node:fs/promises';
import Fastify from 'fastify';
import type { Logger } from 'pino';
import { Value } from 'typebox/value';
import { withDeadline } from '../../lib/deadline.js';
import { verifySignature } from '../../lib/signature.js';
import { resolveReadRoot } from '../evidence/roots.js';
import { EvidenceError } from '../evidence/types.js';
import { GATE_HANDLERS, type Handlers } from './handlers.js';
import { type CallOf, MAX_MESSAGE_BYTES, OPERATIONS, type Operation, type ReplyOf } from './protocol.js';
import { stampingWorkspace } from './stamps.js';

export interface SidecarOptions {
  root: string;
  host: string;
  port: number;
  /** It only proves that a request is the service's. The service accepts it for nothing. */
  secret: string;
  log?: Logger;
}

export interface RunningSidecar {
  url: string;
  close(): Promise<void>;
}

const WORK_MS = 60_000;

const HANDLERS: Handlers<Operation> = {
  ...GATE_HANDLERS,
  root: async (_workspace, { root, bounds = [root] }) => ({ path: await resolveReadRoot(root, bounds) }),
  media: (workspace, { path }, signal) => workspace.media(path, signal),
};

async function serve<Name extends Operation>(
  bound: string,
  name: Name,
  body: unknown,
  signal: AbortSignal,
): Promise<ReplyOf<Name>> {
  if (!Value.Check(OPERATIONS[name].call, body))
    throw new EvidenceError('invalid_evidence_request', `The ${name} call has another shape.`);
  const call = body as CallOf<Name> & { root: string };
  await resolveReadRoot(call.root, [bound]);
  // The root as the session stored it, so that one which was swapped for a link leads outside itself.
  return HANDLERS[name](stampingWorkspace({ root: call.root, excluded: [] }), call, signal);
}

export async function startSidecar({ root, host, port, secret, log }: SidecarOptions): Promise<RunningSidecar> {
  if (!(await stat(root).catch(() => undefined))?.isDirectory()) throw new Error(`The root ${root} is not a folder.`);
  const bound = await realpath(root);
  const app = Fastify({
    loggerInstance: log,
    bodyLimit: MAX_MESSAGE_BYTES,
    requestTimeout: WORK_MS,
    forceCloseConnections: true,
  });
  // The signature is over the bytes as they were sent.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'string' }, (_request, body, done) => done(null, body));
  app.get('/healthz', { logLevel: 'warn' }, () => ({ status: 'ok' }));
  for (const name of Object.keys(OPERATIONS) as Operation[]) {
    app.post<{ Body?: string }>(`/v1/${name}`, { logLevel: 'warn' }, async ({ headers, body = '' }, reply) => {
      if (!(await verifySignature(secret, headers, body)))
        return reply.code(401).send({ code: 'unauthorized', detail: 'The signature is missing, old or wrong.' });
      const hungUp = new AbortController();
      reply.raw.once('close', () => hungUp.abort());
      try {
        return await withDeadline(WORK_MS, hungUp.signal, (signal) => serve(bound, name, JSON.parse(body), signal));
      } catch (error) {
        if (!(error instanceof EvidenceError)) throw error;
        return reply.code(403).send({ code: error.code, detail: error.message });
      }
    });
  }
  const url = await app.listen({ host, port, listenTextResolver: (at) => `Sidecar listening on ${at}` });
  return { url, close: () => app.close() };
}
