import { IdParams } from '../../contract/common.js';
import { Problem } from '../../contract/errors.js';
import { RelayPoll, RelayReply } from '../../contract/relay.js';
import { requireLive, requireSession } from '../../permission/gates/sessions.js';
import { callerOf, departure, OWNERS, type Routes } from '../route.js';

export const relayRoutes: Routes = (api, { config: { limits }, relay, store }) => {
  api.addHook('preClose', async () => relay.close());

  api.post(
    '/v1/sessions/:id/relay',
    {
      config: { access: OWNERS },
      bodyLimit: limits.bodyBytes + limits.evidenceResultBytes,
      schema: {
        tags: ['sessions'],
        operationId: 'pollRelay',
        summary: "Serve a gate's evidence from the caller's machine",
        description:
          'Gives the next call that the service has for one tool execution, or none when the wait is over, and takes ' +
          'the answer to the last one. Poll from before the gate opens until after its last recheck.',
        params: IdParams,
        body: RelayPoll,
        response: { 200: RelayReply },
      },
    },
    async (request, reply) => {
      const caller = callerOf(request);
      const session = await requireSession(store.read, caller, request.params.id);
      if (session.tokenId !== caller.id || !session.relay) {
        throw new Problem('forbidden', 'Only the token that made a session with relay: true may serve its evidence.');
      }
      requireLive(session);
      return { call: (await relay.poll(session.id, request.body, departure(reply))) ?? null };
    },
  );
};
