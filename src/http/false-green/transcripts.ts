import Type from 'typebox';
import { type Caller, maySee } from '../../access/callers.js';
import { ShortText } from '../../contract/common.js';
import { notFound, Problem } from '../../contract/errors.js';
import { Policy, VerdictReply } from '../../contract/verdicts.js';
import { ROLES } from '../../contract/vocabulary.js';
import { recheckVerdict, type World } from '../../false-green/service/live-recheck.js';
import { recordVerdict } from '../../false-green/service/record.js';
import { requireSession } from '../../permission/gates/sessions.js';
import type { Service } from '../../service.js';
import { findRegistration } from '../../store/registrations.js';
import { findSession } from '../../store/sessions.js';
import { EvidenceError } from '../../workspace/evidence/types.js';
import type { Routes } from '../route.js';

const Query = Type.Object({
  policy: Type.Optional(Policy),
  claim: Type.Optional(
    Type.String({ description: 'Words that the agent has not said yet, judged as its closing message.' }),
  ),
  session: Type.Optional({
    ...ShortText,
    description: "Any id to list the verdict under: ours, or the harness's own.",
  } as typeof ShortText),
  recheck: Type.Optional({
    ...ShortText,
    description: 'A session in whose workspace the earned claims are looked at again.',
  } as typeof ShortText),
  store: Type.Optional(
    Type.Boolean({ description: '`false` stores nothing, and is the only way for an operator or a viewer.' }),
  ),
});

const TRANSCRIPT = Type.String({
  description: 'A transcript in any known format, gzipped or not, under any content type.',
});

export const falseGreenRoutes: Routes = (api, service) => {
  const { intake, judge, metrics, store } = service;
  // The handler reads the body itself, as a stream, so the body's schema only documents it.
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', (_request, _body, done) => done(null));

  api.post(
    '/false-green',
    {
      config: { access: [...ROLES, 'anonymous'] },
      schema: {
        tags: ['verdicts'],
        operationId: 'judgeTranscript',
        summary: "Judge a transcript's last turn",
        description: 'PASS and FLAG are both 200. With a token the verdict is stored; the transcript never is.',
        querystring: Query,
        body: { content: { 'application/octet-stream': { schema: TRANSCRIPT } } },
        response: { 200: VerdictReply },
      },
    },
    async ({ identity: caller, query, headers, raw }) => {
      const { policy, claim, recheck, session = recheck } = query;
      const poster = query.store === false ? undefined : caller;
      if (poster) await requireMayStore(service, poster, session);
      if (!/^(identity|(x-)?gzip)$/i.test(headers['content-encoding'] ?? 'identity')) {
        throw new Problem('unsupported_encoding', 'Send the transcript gzipped, or as it is.');
      }
      const world = recheck === undefined ? undefined : await worldOf(service, caller, recheck);

      const pure = await intake.receive(raw, Number(headers['content-length'] ?? 0), (transcript) =>
        judge.judge(transcript, { policy, claim }),
      );
      const verdict = world ? await recheckVerdict(pure, world) : pure;
      metrics.countVerdict(verdict);
      return poster ? { ...verdict, id: await recordVerdict(store, poster.name, session, verdict) } : verdict;
    },
  );
};

export async function requireMayStore(
  { store }: Service,
  caller: Caller,
  sessionId: string | undefined,
): Promise<void> {
  if (caller.role !== 'admin' && caller.role !== 'agent') {
    throw new Problem(
      'forbidden',
      `A token with the role ${caller.role} stores nothing. Add store=false to get a verdict.`,
    );
  }
  const session = sessionId === undefined ? undefined : await findSession(store.read, sessionId);
  if (session && !maySee(caller, session)) throw notFound('session');
}

async function worldOf(
  { store, outbound, workspaceOf }: Service,
  caller: Caller | undefined,
  sessionId: string,
): Promise<World> {
  if (!caller) throw new Problem('unauthorized', 'A recheck needs a token that may read that session.');
  const session = await requireSession(store.read, caller, sessionId);
  const profile = await findRegistration(store.read, 'profile', session.profile);
  const workspace = await workspaceOf(session).catch((error: unknown) => {
    throw error instanceof EvidenceError ? new Problem('invalid_read_root', error.message) : error;
  });
  return { workspace, origins: profile?.definition.recheckOrigins ?? [], outbound };
}
