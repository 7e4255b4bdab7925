import Type from 'typebox';
import { type Caller, scopeOf } from '../../access/callers.js';
import { Described, ShortText } from '../../contract/common.js';
import { Problem } from '../../contract/errors.js';
import { reportQuery } from '../../contract/reports.js';
import type { Labels } from '../../contract/sessions.js';
import { Policy, VerdictReply } from '../../contract/verdicts.js';
import { ROLES } from '../../contract/vocabulary.js';
import { masked } from '../../false-green/service/judge.js';
import { recheckVerdict, type World } from '../../false-green/service/live-recheck.js';
import { fileVerdict } from '../../false-green/service/record.js';
import { requireSession } from '../../permission/gates/sessions.js';
import type { Service } from '../../service.js';
import { findRegistration } from '../../store/registrations.js';
import { EvidenceError } from '../../workspace/evidence/types.js';
import { ABREAST } from '../abreast.js';
import type { Routes } from '../route.js';
import { filingOf } from './filing.js';

const Query = Type.Object({
  policy: Type.Optional(Policy),
  claim: Type.Optional(
    Type.String({ description: 'Words that the agent has not said yet, judged as its closing message.' }),
  ),
  turn: Type.Optional(
    Type.Enum(['last', 'answered'], {
      description: '`answered` judges the last turn in which the agent said something.',
    }),
  ),
  ...reportQuery,
  label: Described(ShortText, 'A tag, or `key=value`, to list the verdict under.'),
  recheck: Described(ShortText, 'A session in whose workspace the earned claims are looked at again.'),
  mask: Type.Optional(Type.Boolean({ description: 'Hide secrets in the reply, as they are in what is stored.' })),
  store: Type.Optional(
    Type.Boolean({ description: '`false` stores nothing, and is the only way for an operator or a viewer.' }),
  ),
});

const TRANSCRIPT = Type.String({
  description:
    "A transcript in any known format, gzipped or not, under any content type. To send sub-agents' files along, send multipart form data: the transcript first, and then each file under its own name.",
});

export const falseGreenRoutes: Routes = (api, service) => {
  const { intake, metrics, projects, store } = service;
  // The handler reads the body itself, as a stream, so the body's schema only documents it.
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', (_request, _body, done) => done(null));

  api.post(
    '/false-green',
    {
      onSend: ABREAST.onSend,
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
      const { policy, claim, turn, project, host, profile, key, recheck, session = recheck } = query;
      const report = { session, project, host, profile, key, labels: labelsOf(query.label) };
      const filing = caller && query.store !== false ? await filingOf(service, caller, report) : undefined;
      if (!/^(identity|(x-)?gzip)$/i.test(headers['content-encoding'] ?? 'identity')) {
        throw new Problem('unsupported_encoding', 'Send the transcript gzipped, or as it is.');
      }
      const world = recheck === undefined ? undefined : await worldOf(service, caller, recheck);

      const pure = await intake.receive(raw, Number(headers['content-length'] ?? 0), (transcript) =>
        projects.judge(filing?.project ?? project, transcript, { policy, claim, turn }),
      );
      const verdict = world ? await recheckVerdict(pure, world) : pure;
      metrics.countVerdict(verdict);
      // A project's settings belong to no profile, so a scoped person may not read them.
      const permitted = caller && scopeOf(caller) ? { ...verdict, settings: undefined } : verdict;
      const shown = query.mask ? await masked(permitted) : permitted;
      return filing ? { ...shown, id: (await fileVerdict(store, filing, verdict)).id } : shown;
    },
  );
};

function labelsOf(label: string | undefined): Labels | undefined {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(label ?? '') ?? [];
  if (key !== undefined && value !== undefined) return { [key]: value };
  return label === undefined ? undefined : [label];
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
