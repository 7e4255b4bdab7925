import { Problem, type ProblemCode } from '../../contract/errors.js';
import { BUILTIN, type ProfileDefinition } from '../../contract/registrations.js';
import type { SessionRecord } from '../../store/sessions.js';
import { type Evidence, EvidenceError, type EvidenceRequest } from '../../workspace/evidence/types.js';
import { callSubject, type ReviewContext } from './context.js';
import { askVerifier, verifierObjection } from './verifiers.js';

/** A refused evidence request. The adapter gets the message; `note` is for operators, and may say more. */
export class EvidenceRefusal extends Problem {
  constructor(
    code: ProblemCode,
    detail: string,
    readonly note = detail,
  ) {
    super(code, detail);
  }
}

const NO_ACCESS = 'The access verifier did not allow it.';

export interface Admitted {
  reviewId: string;
  session: SessionRecord;
  toolExecutionId: string;
  /** The review's own, from its basis. */
  securityCeiling: string | null;
  settings: NonNullable<ProfileDefinition['evidence']>;
  request: EvidenceRequest;
}

/** Access, containment, and then the read. Our own checks always run, so a consumer's verifier can only refuse more. */
export async function gather(context: ReviewContext, admitted: Admitted, signal: AbortSignal): Promise<Evidence> {
  const { reviewId, session, securityCeiling, settings, request } = admitted;
  const { access = BUILTIN, containment = BUILTIN } = settings;
  const subject = callSubject(reviewId, session);

  /** A verifier that fails refuses the whole request, even when it was asked about one file of a search. */
  async function accessObjection(match: string): Promise<string | undefined> {
    const call = { ...subject, requirement: { kind: request.kind, match } };
    const answer = await askVerifier(context, 'access', access, call, signal);
    if ('failure' in answer) throw new EvidenceRefusal('access_refused', NO_ACCESS, answer.failure);
    const given = answer.reply.access;
    return given === 'allow' || (given === 'gated' && settings.gated === 'proceed')
      ? undefined
      : `The access verifier "${access}" said ${given}.`;
  }

  try {
    const workspace = await context.workspaceOf(session, admitted.toolExecutionId);
    if (!workspace)
      throw new EvidenceRefusal('containment_refused', 'The session has no read root, so it has no evidence.');
    const path = await workspace.locate(request, signal);
    const denied = access === BUILTIN ? undefined : await accessObjection(path);
    if (denied) throw new EvidenceRefusal('access_refused', NO_ACCESS, denied);
    const call = { ...subject, policy: { readRoot: session.readRoot, securityCeiling }, request };
    const outside =
      containment === BUILTIN ? undefined : await verifierObjection(context, 'containment', containment, call, signal);
    if (outside)
      throw new EvidenceRefusal('containment_refused', 'The containment verifier did not allow it.', outside);
    const mayShow =
      access === BUILTIN ? undefined : async (file: string) => (await accessObjection(file)) === undefined;
    return await workspace.read(request, path, { maxBytes: context.limits.evidenceResultBytes, signal, mayShow });
  } catch (error) {
    if (error instanceof EvidenceRefusal) throw error;
    if (error instanceof EvidenceError) throw new EvidenceRefusal(error.code, error.message);
    if (signal.aborted) throw new EvidenceRefusal('budget_exceeded', 'The review ran out of time.');
    context.log.error({ err: error, reviewId }, 'Evidence could not be read');
    throw new EvidenceRefusal('evidence_failed', "The evidence could not be read. The service's log has the cause.");
  }
}
