import { BUILTIN } from '../../contract/registrations.js';
import type { Freshness, Observation } from '../../contract/reviews.js';
import { withDeadline } from '../../lib/deadline.js';
import { excerpt } from '../../shell/mask.js';
import type { GateRecord } from '../../store/gates.js';
import type { ReviewRecord } from '../../store/reviews.js';
import type { SessionRecord } from '../../store/sessions.js';
import { EvidenceError } from '../../workspace/evidence/types.js';
import { callSubject, type ReviewContext } from './context.js';
import { conflictingTargets, distinct, without } from './observations.js';
import { verifierObjection } from './verifiers.js';

/** Looks again at all that a gate's reviews observed. It holds no lock and no transaction, and changes nothing. */
export function recheck(
  context: ReviewContext,
  gate: GateRecord,
  reviews: ReviewRecord[],
  parent?: AbortSignal,
): Promise<Freshness> {
  return withDeadline(context.limits.recheckTimeoutMs, parent, async (signal) => {
    const first = reviews.find(({ assessment }) => assessment?.recommendation === 'allow') ?? reviews[0];
    if (!first) return { fresh: true, changed: [] };
    const session = await context.store.read.sessionOf(gate);
    const verifier = (await context.store.read.findRegistration('profile', session.profile))?.definition.observations;
    const recorded = distinct(reviews.flatMap((review) => review.observations));
    // An adapter that repeats what the service recorded adds nothing of its own.
    const own = without(distinct(reviews.flatMap((review) => review.assessment?.observations ?? [])), recorded);
    const observations = [...recorded, ...own];

    const conflicts = conflictingTargets(observations);
    if (conflicts.length > 0) return stale('Seen in two different states', conflicts);
    if (verifier === undefined && !restsOnPerson(gate) && observations.length > 0) {
      return stale(
        `The profile has no observation verifier (set observations: "${BUILTIN}"), so nothing can recheck`,
        targetsOf(observations),
      );
    }
    if (verifier === BUILTIN && !restsOnPerson(gate) && own.length > 0) {
      return stale("Only a consumer's observation verifier can recheck the adapter's own observations", targetsOf(own));
    }
    const policy = { readRoot: session.readRoot, securityCeiling: gate.basis.securityCeiling };
    const call = { ...callSubject(first.id, session), policy, observations };
    const objection =
      verifier && verifier !== BUILTIN
        ? await verifierObjection(context, 'observation', verifier, call, signal)
        : undefined;
    // Run the built-in recheck just before approving, so that it is as fresh as it can be.
    const ours = await lookAgain(context, gate, session, recorded, signal);
    return ours.fresh && objection ? { fresh: false, changed: targetsOf(own), reason: objection } : ours;
  });
}

/** A person may approve what a review may not. Only a change makes their approval stale. */
function restsOnPerson({ resolution }: GateRecord): boolean {
  return resolution?.source === 'human' || resolution?.source === 'rule';
}

async function lookAgain(
  context: ReviewContext,
  gate: GateRecord,
  session: SessionRecord,
  recorded: Observation[],
  signal: AbortSignal,
): Promise<Freshness> {
  try {
    const workspace = await context.workspaceOf(session, gate.toolExecutionId);
    const changed = workspace ? await workspace.recheck(recorded, signal) : targetsOf(recorded);
    if (changed.length > 0) return stale('Changed since the review saw it', changed);
    const folder = restsOnPerson(gate) ? undefined : gate.request.workingDirectory;
    if (workspace && folder !== undefined && !(await workspace.contains(folder, signal))) {
      return stale('The working directory leads out of the read root', [folder]);
    }
    signal.throwIfAborted();
    return { fresh: true, changed: [] };
  } catch (error) {
    const otherwise = signal.aborted ? 'It ran out of time.' : 'The workspace could not be read.';
    const cause = error instanceof EvidenceError ? error.message : otherwise;
    return { fresh: false, changed: targetsOf(recorded), reason: `The recheck failed. ${cause}` };
  }
}

function targetsOf(observations: Observation[]): string[] {
  return observations.map(({ target }) => target);
}

function stale(cause: string, changed: string[]): Freshness {
  return { fresh: false, changed, reason: excerpt(`${cause}: ${changed.join(', ')}`) };
}
