import Type from 'typebox';
import { apiOver, type Api as HookApi } from '../../client/api.js';
import { Strict } from '../../contract/common.js';
import { reportFields } from '../../contract/reports.js';
import { VerdictBody } from '../../contract/verdicts.js';
import { fileVerdict } from '../../false-green/service/record.js';
import { answerPosted, type Posting } from '../../hosts/claude-code/served/answer.js';
import { readPosted } from '../../hosts/claude-code/served/posted.js';
import { HookOptions, HookPayload, HookReply } from '../../hosts/claude-code/served/schemas.js';
import { countsInMemory } from '../../hosts/core/block-counts.js';
import { filingOf } from '../false-green/filing.js';
import { type Api, callerOf, departure, OWNERS, type Routes } from '../route.js';

const Stored = Type.Object({ id: Type.String() });
const tags = ['hooks'];
const config = { access: OWNERS };

export const hookRoutes: Routes = (api, service) => {
  const { metrics, store } = service;
  const counts = countsInMemory();

  api.post(
    '/v1/hooks/verdicts',
    {
      config,
      schema: {
        tags,
        operationId: 'reportVerdict',
        summary: 'Store a verdict that `proofgate hook` made',
        description: "It is taken on the sender's word, as a transcript is. A `key` that was stored before gives 200.",
        body: Strict({ ...reportFields, verdict: VerdictBody }),
        response: { 200: Stored, 201: Stored },
      },
    },
    async (request, reply) => {
      const { verdict, ...report } = request.body;
      const { id, created } = await fileVerdict(store, await filingOf(service, callerOf(request), report), verdict);
      if (created) metrics.countVerdict(verdict);
      return reply.code(created ? 201 : 200).send({ id });
    },
  );

  void api.register(async (scope: Api) => {
    // The body can hold a transcript, so it is received within the limits for those, and its schema only documents it.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', (_request, _body, done) => done(null));
    scope.post(
      '/v1/hooks/claude-code',
      {
        config,
        schema: {
          tags,
          operationId: 'answerHook',
          summary: 'Answer a Stop, SubagentStop or PermissionRequest hook',
          description: 'For a hook of type `http`. An empty reply lets a stop through, and decides no permission.',
          querystring: HookOptions,
          body: HookPayload,
          response: { 200: HookReply },
        },
      },
      async (request, reply) => {
        const { headers, query: options, raw } = request;
        const posting: Posting = {
          transcriptRoots: service.config.transcriptRoots,
          judge: {
            judge: (transcript, judging) => service.projects.judge(undefined, transcript, judging),
            prompts: (transcript, turns) => service.judge.prompts(transcript, turns),
          },
          options,
          counts,
          caller: callerOf(request),
          api: inProcess(api, headers.authorization),
          signal: departure(reply),
        };
        const answer = await service.intake.receive(raw, Number(headers['content-length'] ?? 0), async (body) =>
          answerPosted(await readPosted(body, service.config.limits, service.judge), posting),
        );
        return reply.send(answer);
      },
    );
  });
};

/** The service's own routes under the caller's token, so that a hook over HTTP can do just what `proofgate hook` can. */
function inProcess(api: Api, authorization: string | undefined): HookApi {
  return apiOver(async (url, { headers, ...request }) => {
    const reply = await api.inject({ ...request, url, headers: { ...headers, authorization } });
    return [reply.statusCode, reply.body];
  }, '');
}
