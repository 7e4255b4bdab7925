import Type from 'typebox';
import { IdParams } from '../../contract/common.js';
import { Problem } from '../../contract/errors.js';
import { Assessment, EvidenceQuery, EvidenceReply } from '../../contract/reviews.js';
import { assess } from '../../permission/review/assessment.js';
import { closed, requestEvidence } from '../../permission/review/evidence-request.js';
import { callerOf, type Routes } from '../route.js';

const config = { access: ['review'] } as const;
const one = { tags: ['reviews'], params: IdParams };
const Receipt = Type.Object({ reviewId: Type.String(), accepted: Type.Literal(true) }, { title: 'Receipt' });

export const reviewRoutes: Routes = (api, { reviews }) => {
  api.addHook('onRequest', async (request) => {
    if (callerOf(request).id === (request.params as { id: string }).id) return;
    throw new Problem('forbidden', 'A review token works for its own review alone.');
  });

  api.post(
    '/v1/reviews/:id/evidence',
    {
      config,
      schema: {
        ...one,
        operationId: 'requestEvidence',
        summary: 'Ask for read-only evidence',
        description: 'A refusal is 403, and after one the review can no longer approve.',
        body: EvidenceQuery,
        response: { 200: EvidenceReply },
      },
    },
    ({ params, body }) => requestEvidence(reviews, params.id, body),
  );

  api.post(
    '/v1/reviews/:id/assessment',
    {
      config,
      // An invalid assessment fails the review, so it has to reach the review and not stop here.
      attachValidation: true,
      schema: {
        ...one,
        operationId: 'assess',
        summary: "Give the review's one assessment",
        description: 'The recheck and the claim follow the reply; read the gate for the outcome.',
        body: Assessment,
        response: { 200: Receipt },
      },
    },
    async ({ params, body }) => {
      const receipt = await assess(reviews, params.id, body);
      if (receipt.status === 'closed') throw closed();
      if (receipt.status === 'invalid')
        throw new Problem('invalid_assessment', `The review has failed: ${receipt.fault}.`);
      return { reviewId: params.id, accepted: true } as const;
    },
  );
};
